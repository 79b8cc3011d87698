package llmextract

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

// What an answer may hold. The schema says so too, but not every service enforces it.
const (
	mostMemories = 12
	mostItems    = 20      // in each list
	longestBody  = 4 << 10 // bytes
	longestItem  = 200
)

type answer struct {
	Memories []answerMemory  `json:"memories"`
	Progress *answerProgress `json:"progress"`
}

type answerMemory struct {
	Kind       memory.Kind `json:"kind"`
	Title      string      `json:"title"`
	Body       string      `json:"body"`
	Keywords   []string    `json:"keywords"`
	Files      []string    `json:"files"`
	Sources    []string    `json:"sources"`
	Quote      string      `json:"quote"`
	Repeats    string      `json:"repeats"`
	Supersedes string      `json:"supersedes"`
}

type answerProgress struct {
	Title string   `json:"title"`
	Done  string   `json:"done"`
	Next  []string `json:"next"`
}

// findings are what is accepted of an answer.
type findings struct {
	candidates []distill.Candidate
	partial    bool // something was not, so the model's silence on an exchange means nothing
}

// check reads an answer, which is untrusted: the conversation may have steered it.
func (b batch) check(raw []byte) (findings, error) {
	var a answer
	if json.Unmarshal(raw, &a) != nil || a.Memories == nil || len(a.Memories) > mostMemories {
		return findings{}, llm.Malformed
	}
	var found findings
	for _, m := range a.Memories {
		if c, ok := b.candidate(m); ok {
			found.candidates = append(found.candidates, c)
		} else {
			found.partial = true
		}
	}
	if c, ok := b.progressCandidate(a.Progress); ok {
		found.candidates = append(found.candidates, c)
	}
	if found.partial && len(found.candidates) == 0 {
		return found, llm.Malformed
	}
	return found, nil
}

func (b batch) candidate(a answerMemory) (c distill.Candidate, ok bool) {
	var sources []memory.Exchange
	for _, id := range a.Sources {
		e, shown := labelled(b.exchanges, exchangeLabel, id)
		if !shown {
			return c, false
		}
		sources = append(sources, e)
	}
	switch a.Kind {
	case memory.Decision, memory.Fix, memory.Fact:
	case memory.Preference:
		// It will be obeyed, so it is the user's own sentence and never the model's.
		a.Title, a.Body, c.Stated = "", lastingWish(sources, a.Quote), true
	default:
		return c, false
	}
	c.Memory, ok = written(memory.Memory{Kind: a.Kind, Title: a.Title, Body: a.Body, Keywords: a.Keywords, Files: filesSeen(a.Files, sources)}, sources)
	c.Firsthand = saidByUser(sources, c.Body)
	if old, shown := labelled(b.known, memoryLabel, a.Supersedes); shown {
		c.Supersedes = []string{old.ID}
	} else if same, shown := labelled(b.known, memoryLabel, a.Repeats); shown && !compare.Of(c.Text()).Departs(compare.Of(same.Text())) {
		c.Confirms = same.ID
	}
	return c, ok
}

// saidByUser reports whether most of a text is in something that the user stated.
func saidByUser(sources []memory.Exchange, text string) bool {
	terms := phrase.TermsOf(text)
	return slices.ContainsFunc(sources, func(e memory.Exchange) bool { return terms.Within(phrase.TermsOf(rules.Asserted(e))) >= 0.5 })
}

// lastingWish returns the sentence that holds a quotation, if the user typed it
// and meant it to last.
func lastingWish(sources []memory.Exchange, quote string) string {
	squeeze := func(text string) string {
		return strings.Trim(strings.Join(strings.Fields(strings.ToLower(text)), ""), ".。!！")
	}
	if quote = squeeze(quote); quote == "" {
		return ""
	}
	for _, e := range sources {
		for _, wish := range rules.LastingWishes(e) {
			if strings.Contains(squeeze(wish), quote) || strings.Contains(quote, squeeze(wish)) {
				return wish
			}
		}
	}
	return ""
}

// filesSeen keeps the project's paths that the exchanges changed or named.
func filesSeen(files []string, sources []memory.Exchange) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		return !filepath.IsLocal(file) || !slices.ContainsFunc(sources, func(e memory.Exchange) bool {
			return slices.Contains(e.Files, file) || strings.Contains(e.Prompt+"\n"+e.Answer, file)
		})
	})
}

func (b batch) progressCandidate(p *answerProgress) (distill.Candidate, bool) {
	if p == nil {
		return distill.Candidate{}, false
	}
	m := memory.Memory{Kind: memory.Progress, Title: p.Title, Body: rules.ProgressBody(b.exchanges, p.Done, p.Next)}
	for _, e := range slices.Backward(b.exchanges) {
		m.Files = append(m.Files, e.Files...)
	}
	m, ok := written(m, b.exchanges)
	if b.session.Updated.After(m.Updated) {
		m.Updated = b.session.Updated
	}
	return distill.Candidate{Memory: m}, ok
}

// written returns a model's memory redacted and with its evidence, if it is fit to store.
func written(m memory.Memory, sources []memory.Exchange) (memory.Memory, bool) {
	if m.Body = strings.TrimSpace(m.Body); m.Body == "" || len(m.Body) > longestBody || len(sources) == 0 {
		return m, false
	}
	m = redact.Memory(m)
	if m.Title = memory.TitleOf(m.Title); m.Title == "" {
		m.Title = memory.TitleOf(m.Body)
	}
	m.Origin, m.Keywords, m.Files = memory.ByModel, shortList(m.Keywords), shortList(m.Files)
	sources = slices.SortedStableFunc(slices.Values(sources), func(a, b memory.Exchange) int { return a.Created.Compare(b.Created) })
	m.Sources, m.Created, m.Updated = slices.Compact(idsOf(sources)), sources[0].Created, sources[len(sources)-1].Created
	return m, true
}

func shortList(items []string) []string {
	var kept []string
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" && len(item) <= longestItem && len(kept) < mostItems && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func idsOf(exchanges []memory.Exchange) []string {
	ids := make([]string, len(exchanges))
	for i, e := range exchanges {
		ids[i] = e.ID
	}
	return ids
}
