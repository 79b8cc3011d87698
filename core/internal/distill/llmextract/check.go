package llmextract

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/distill"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

// What an answer may hold. The schema says so too, but not every service enforces it.
const (
	maxMemories  = 30
	maxItems     = 20 // in each list
	maxBodyBytes = 4 << 10
	maxItemBytes = 200
)

// findings are what the checks accept of an answer, and a count of what they drop.
type findings struct {
	candidates []distill.Candidate
	dropped    map[memory.DropReason]int
}

func (f *findings) add(c distill.Candidate, dropped memory.DropReason) {
	if dropped != "" {
		f.dropped[dropped]++
		return
	}
	f.candidates = append(f.candidates, c)
}

// check reads an answer, which is untrusted: the conversation may have steered it.
func (b batch) check(raw []byte) (findings, error) {
	var a answer
	if json.Unmarshal(raw, &a) != nil || a.Memories == nil {
		return findings{}, llm.Malformed
	}
	found := findings{dropped: map[memory.DropReason]int{}}
	for i, m := range a.Memories {
		if i >= maxMemories {
			found.dropped[memory.DropTooMany]++
			continue
		}
		found.add(b.checkMemory(m))
	}
	for _, change := range a.Amendments {
		found.add(b.checkAmendment(change))
	}
	if c, ok := b.checkProgress(a.Progress); ok {
		found.add(c, "")
	}
	return found, nil
}

func (b batch) checkMemory(a answerMemory) (distill.Candidate, memory.DropReason) {
	repeated, isRepeat := byLabel(b.known, memoryLabel, a.Repeats)
	if strings.TrimSpace(a.Body) == "" && isRepeat {
		a.Kind, a.Body = repeated.Kind, repeated.Body
	} else if !slices.Contains([]memory.Kind{memory.Preference, memory.Fix, memory.Decision, memory.Fact}, a.Kind) {
		return distill.Candidate{}, memory.DropUnknownKind
	}
	m := memory.Memory{Kind: a.Kind, Body: a.Body, Quote: a.Quote, Keywords: a.Keywords, Files: a.Files}
	if a.Kind == memory.Fix && slices.Contains([]memory.FixStatus{memory.FixOpen, memory.FixUnverified, memory.FixConfirmed}, a.Status) {
		m.FixStatus = a.Status
	}
	c, dropped := b.withEvidence(m, a.Sources)
	for _, label := range a.Supersedes {
		if old, shown := byLabel(b.known, memoryLabel, label); shown {
			c.Supersedes = append(c.Supersedes, old.ID)
		}
	}
	if isRepeat && len(c.Supersedes) == 0 && (a.Body == repeated.Body || !compare.Of(c.Body).Departs(compare.Of(repeated.Text()))) {
		c.Confirms = repeated.ID
	}
	return c, dropped
}

// checkAmendment returns the amended memory as the successor of the old one, which
// keeps the change in the log of tidying, where it can be undone.
func (b batch) checkAmendment(a amendment) (distill.Candidate, memory.DropReason) {
	old, shown := byLabel(b.known, memoryLabel, a.Memory)
	if !shown || a.Old == "" || a.Old == a.New || !strings.Contains(old.Body, a.Old) {
		return distill.Candidate{}, memory.DropNoSuchClause
	}
	m := memory.Memory{
		Kind: old.Kind, Body: strings.Replace(old.Body, a.Old, a.New, 1), Quote: a.Quote, Keywords: old.Keywords, FixStatus: old.FixStatus,
	}
	c, dropped := b.withEvidence(m, a.Sources)
	c.Files, c.Sources, c.Supersedes = old.Files, slices.Concat(old.Sources, c.Sources), []string{old.ID}
	return c, dropped
}

// withEvidence returns a memory as a candidate with the exchanges that the labels
// name, or why it is dropped. A preference will be obeyed, so it needs the user's typed words.
func (b batch) withEvidence(m memory.Memory, labels []string) (distill.Candidate, memory.DropReason) {
	var sources []memory.Exchange
	for _, label := range labels {
		e, shown := byLabel(b.exchanges, exchangeLabel, label)
		if !shown {
			return distill.Candidate{}, memory.DropUnknownSource
		}
		sources = append(sources, e)
	}
	if len(sources) == 0 {
		return distill.Candidate{}, memory.DropUnknownSource
	}
	if m.Body = strings.TrimSpace(m.Body); m.Body == "" || len(m.Body)+len(m.Quote) > maxBodyBytes {
		return distill.Candidate{}, memory.DropBadLength
	}
	typedIn := slices.IndexFunc(b.exchanges, func(e memory.Exchange) bool { return phrase.UserTyped(e, m.Quote) })
	switch {
	case m.Kind != memory.Preference:
		m.Quote = ""
	case typedIn < 0 || !restatesQuote(m, b.exchanges):
		return distill.Candidate{}, memory.DropNotTyped
	default:
		sources = append(sources, b.exchanges[typedIn])
	}
	m.Files = filesSeen(m.Files, sources)
	c := distill.Candidate{Memory: b.written(m, sources)}
	c.Sources = append(b.earlierSources(c.Memory, sources), c.Sources...)
	c.Firsthand = m.Kind == memory.Preference || m.FixStatus != "" || saidByUser(sources, m.Body)
	return c, ""
}

// restatesQuote reports whether a preference is about what its quotation is about,
// and does not draw mostly on what was pasted or what a tool printed.
func restatesQuote(m memory.Memory, exchanges []memory.Exchange) bool {
	const maxForeignShare = 0.5
	body := phrase.KeywordsOf(m.Body)
	var typed, foreign strings.Builder
	for _, e := range exchanges {
		typed.WriteString(phrase.Join(phrase.TypedIn(e)) + "\n")
		if phrase.UserTyped(e, m.Quote) {
			foreign.WriteString(e.Prompt + "\n" + strings.Join(e.Errors, "\n") + "\n")
		}
	}
	onlyForeign := phrase.KeywordsOf(foreign.String())
	for term := range phrase.KeywordsOf(typed.String()) {
		delete(onlyForeign, term)
	}
	return len(body.Shared(phrase.KeywordsOf(m.Quote))) > 0 && body.Within(onlyForeign) < maxForeignShare
}

// saidByUser reports whether most of a text is in something that the user stated.
func saidByUser(sources []memory.Exchange, text string) bool {
	terms := phrase.TermsOf(text)
	return slices.ContainsFunc(sources, func(e memory.Exchange) bool {
		return terms.Within(phrase.TermsOf(phrase.Join(phrase.Statements(phrase.TypedIn(e))))) >= 0.5
	})
}

// filesSeen keeps the project's paths that the exchanges changed or named.
func filesSeen(files []string, sources []memory.Exchange) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		return !filepath.IsLocal(file) || !slices.ContainsFunc(sources, func(e memory.Exchange) bool {
			return slices.Contains(e.Files, file) || strings.Contains(e.Prompt+"\n"+e.Answer, file)
		})
	})
}

func (b batch) checkProgress(p *answerProgress) (distill.Candidate, bool) {
	if p == nil {
		return distill.Candidate{}, false
	}
	body := distill.Progress{Done: p.Done, Blocked: p.Blocked, Next: p.Next}.Body(distill.LabelsOf(p.Title + p.Done))
	m := memory.Memory{Kind: memory.Progress, Title: p.Title, Body: body}
	for _, e := range slices.Backward(b.exchanges) {
		m.Files = append(m.Files, e.Files...)
	}
	return distill.Candidate{Memory: b.written(m, b.exchanges)}, body != "" && len(body) <= maxBodyBytes
}

// written returns a model's memory redacted, and dated by its sources.
func (b batch) written(m memory.Memory, sources []memory.Exchange) memory.Memory {
	m = redact.Memory(m)
	if m.Title = memory.TitleOf(m.Title); m.Title == "" {
		m.Title = memory.TitleOf(m.Body)
	}
	m.Origin, m.Keywords, m.Files = memory.ByModel, shortList(m.Keywords), shortList(m.Files)
	inOrder := slices.DeleteFunc(slices.Clone(b.exchanges), func(e memory.Exchange) bool { return !slices.Contains(idsOf(sources), e.ID) })
	m.Sources, m.Created, m.Updated = idsOf(inOrder), inOrder[0].Created, inOrder[len(inOrder)-1].Created
	return m
}

func shortList(items []string) []string {
	var kept []string
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" && len(item) <= maxItemBytes && len(kept) < maxItems && !slices.Contains(kept, item) {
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
