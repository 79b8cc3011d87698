package rules

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/logistic"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

const (
	explanationModel          = "explanation"
	minExplanationProbability = 0.68

	maxPassageBytes  = 560
	maxPassageBlocks = 4
	maxProblemBytes  = 160
	minProblemWeight = 1.5 // of its keywords: "fix the error" names no problem
)

// explanationIn returns the passage of a turn that best explains a problem or a
// choice, after the problem if the user reported one.
func explanationIn(t *turn) []distill.Candidate {
	text, kind := diagnosisIn(t), memory.Fix
	if samples := explanationSamples(t); text == "" && len(samples) > 0 {
		best := slices.MaxFunc(samples, func(a, b Sample) int { return cmp.Compare(a.probability(), b.probability()) })
		if best.probability() >= minExplanationProbability {
			text = best.Text
		}
		kind = kindOfPassage(best.Features)
	}
	if text == "" {
		return nil
	}
	c := t.candidate("explanation", kind, text)
	c.Gist = text[strings.LastIndex(text, "\n")+1:] // without the problem, which may be worded anew each time
	c.Files = slices.Compact(slices.Sorted(slices.Values(append(c.Files, t.Files[:min(len(t.Files), maxFiles)]...))))
	if kind == memory.Fix && t.next != nil && t.next.saysProblemRemains() {
		c.Body = distill.Lines(c.Body, t.labels.Later+clip.Head(t.next.typed[0].Text, maxProblemBytes))
		c.FixStatus, c.Sources = memory.FixOpen, append(c.Sources, t.next.ID)
	}
	return []distill.Candidate{c}
}

func kindOfPassage(f logistic.Features) memory.Kind {
	switch {
	case f["cause"] > 0 || f["reported"] > 0:
		return memory.Fix
	case f["contrast"] > 0 || f["in_plan"] > 0:
		return memory.Decision
	}
	return memory.Fact
}

// diagnosisIn returns a reported problem with its answer, if that is short, has no
// doubt, and either gives a reason or follows a change. It needs no fitted model.
func diagnosisIn(t *turn) string {
	const maxAnswerBytes, minAnswerWeight = 900, 3
	problem, blocks := t.problem(), blocksOf(t.Answer)
	if said := phrase.Of(t.Answer); problem == "" && said.Has(namesCause) && !phrase.Of(t.Prompt).Has(asksForFeature) {
		if len(t.Files) > 0 || said.Has(namesFix) || said.Has(contrasts) { // it was a problem, though not worded as one
			problem = clip.Head(phrase.Task(t.Exchange), maxProblemBytes)
		}
	}
	if problem == "" || len(t.Answer) > maxAnswerBytes {
		return ""
	}
	for _, note := range slices.Backward(t.Notes) { // the cause is often found on the way
		if phrase.Of(note).Has(namesCause) && !phrase.Of(t.Answer).Has(namesCause) {
			blocks = append(blocksOf(note), blocks...)
			break
		}
	}
	answer := phrase.Of(passageOf(blocks))
	if answer.IsDoubtful() || answer.Has(recalls) || answer.Has(recommends) || phrase.KeywordsOf(answer.Text).Weight() < minAnswerWeight {
		return ""
	}
	fixed := len(t.Files) > 0 && (answer.Has(namesFix) || phrase.PastedError(t.Prompt) != "" || t.saysProblemRemains())
	if !fixed && !explains(answer) {
		return ""
	}
	return distill.Lines(problem, answer.Text)
}

func (t *turn) saysProblemRemains() bool { return len(t.typed) > 0 && t.typed[0].Has(problemRemains) }

// problem returns the error that the user pasted, or else their sentence that
// reports trouble. If they only say that it remains, it is the previous turn's.
func (t *turn) problem() string {
	if phrase.PlanIn(t.Prompt) != "" {
		return ""
	}
	if pasted := phrase.PastedError(t.Prompt); pasted != "" {
		return clip.Head(pasted, maxProblemBytes)
	}
	if t.saysProblemRemains() && t.previous != nil {
		return t.previous.problem()
	}
	for _, s := range t.typed {
		if s.Has(reportsTrouble) && !s.Has(asksForFeature) && !opensList(s.Text) && phrase.KeywordsOf(s.Text).Weight() >= minProblemWeight {
			return clip.Head(s.Text, maxProblemBytes)
		}
	}
	return ""
}

// explanationSamples returns a passage for each block that gives a reason, in the
// answer, in what the assistant said on the way, and in a plan that the user approved.
func explanationSamples(t *turn) []Sample {
	type source struct{ name, text string }
	sources := []source{{"answer", t.Answer}, {"plan", phrase.PlanIn(t.Prompt)}}
	for _, note := range t.Notes {
		sources = append(sources, source{"note", note})
	}
	said := map[string]phrase.Keywords{"answer": {}, "plan": {}, "note": {}}
	for _, s := range sources {
		maps.Copy(said[s.name], phrase.KeywordsOf(s.text))
	}
	problem, asked := t.problem(), phrase.KeywordsOf(phrase.Join(t.typed))

	var samples []Sample
	for _, s := range sources {
		elsewhere := phrase.Keywords{}
		for name, keywords := range said {
			if name != s.name {
				maps.Copy(elsewhere, keywords)
			}
		}
		blocks := blocksOf(s.text)
		for i, b := range blocks {
			lead, passage := phrase.Of(passageOf(blocks[i:i+1])), phrase.Of(passageOf(blocks[i:min(i+maxPassageBlocks, len(blocks))]))
			if !explains(lead) && (i > 0 || !explains(passage)) || lead.IsDoubtful() {
				continue
			}
			keywords := phrase.KeywordsOf(passage.Text)
			f := wordingFeatures(passage, "")
			maps.Copy(f, wordingFeatures(lead, "lead_"))
			f["in_"+s.name] = 1
			f["position"] = math.Log1p(float64(i))
			f["blocks"] = math.Log(float64(len(blocks)))
			f["keywords"] = math.Log1p(keywords.Weight())
			f["names"] = math.Log1p(float64(len(phrase.Names(passage.Text))))
			f["said_elsewhere"] = keywords.Within(elsewhere)
			f["asked"] = math.Log1p(keywords.Shared(asked).Weight())
			f["changed_files"] = math.Log1p(float64(len(t.Files)))
			f.Flag("list", b.list)
			f.Flag("planned", len(said["plan"]) > 0)
			f.Flag("failures", len(t.Failures) > 0)
			f.Flag("reported", problem != "")
			f.Flag("opens_session", t.previous == nil)
			f.Flag("agrees", lead.Has(agrees))
			samples = append(samples, Sample{explanationModel, distill.Lines(problem, passage.Text), f})
		}
	}
	return samples
}

func explains(p phrase.Phrase) bool {
	return p.Has(namesCause) || p.Has(givesReason) || p.Has(contrasts)
}

// passageOf joins whole sentences from the first block on, as many as fit.
func passageOf(blocks []block) string {
	var kept []phrase.Phrase
	size := 0
fill:
	for _, b := range blocks {
		for _, s := range slices.DeleteFunc(slices.Clone(b.sentences), isAside) {
			// A Chinese character has three bytes, and says about as much as two letters.
			if size += (len(s.Text) + utf8.RuneCountInString(s.Text)) / 2; size > maxPassageBytes {
				break fill
			}
			kept = append(kept, s)
		}
	}
	return phrase.Join(withoutOpenEnd(kept))
}
