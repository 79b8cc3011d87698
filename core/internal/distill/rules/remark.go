package rules

import (
	"math"
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/logistic"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

const (
	remarkModel          = "remark"
	minRemarkProbability = 0.6

	maxRemarkBytes = 400
	maxReplyBytes  = 240
)

// acceptedCorrection returns a prompt that opens with an objection, if the
// assistant then agrees, as a preference.
func acceptedCorrection(t *turn) []distill.Candidate {
	if len(t.typed) == 0 {
		return nil
	}
	start, _, objected := t.typed[0].Find(objects)
	opening := t.replyOpening()
	if !objected || start > 0 || len(opening) == 0 || !opening[0].Has(agrees) && !opening[0].Has(acknowledges) {
		return nil
	}
	correction := phrase.Of(phrase.Join(t.typed)).WithoutLeadIn()
	const minWeight = 2
	switch {
	case len(correction.Text) > maxRemarkBytes || phrase.KeywordsOf(correction.Text).Weight() < minWeight:
		return nil
	case correction.IsQuestion() || correction.IsTemporary() || correction.Has(problemRemains):
		return nil
	case correction.Has(asksForWork): // "no, help me with this instead" changes the task and sets no rule
		return nil
	}
	c := t.candidate("correction", memory.Preference, correction.Text)
	c.Stated = true
	if !t.attended { // a script's prompt may hold anyone's words
		c.Kind = memory.Note
	}
	return []distill.Candidate{c}
}

// replyOpening returns the first sentences that the assistant said in a turn.
func (t *turn) replyOpening() []phrase.Phrase {
	const maxSentences = 3
	first := t.Answer
	if len(t.Notes) > 0 {
		first = t.Notes[0]
	}
	blocks := blocksOf(first)
	if len(blocks) == 0 {
		return nil
	}
	return blocks[0].sentences[:min(len(blocks[0].sentences), maxSentences)]
}

// remarkIn returns a prompt that steers the assistant, with its reply, if the
// fitted model expects that to matter later. It holds for one case until it recurs,
// so it is a note and no preference. A question is kept only with its answer.
func remarkIn(t *turn) []distill.Candidate {
	for _, s := range remarkSamples(t) {
		unanswered := s.Features["question"] > 0 && s.Features["reply_keywords"] == 0
		if !unanswered && s.probability() >= minRemarkProbability {
			c := t.candidate("remark", memory.Note, s.Text)
			c.Gist, c.Firsthand = phrase.Join(t.typed), true
			return []distill.Candidate{c}
		}
	}
	return nil
}

func remarkSamples(t *turn) []Sample {
	said := phrase.Of(phrase.Join(t.typed))
	keywords := phrase.KeywordsOf(said.Text)
	if t.Via == memory.ViaAnswer || len(said.Text) > maxRemarkBytes || keywords.IsRoutine() || phrase.PlanIn(t.Prompt) != "" || phrase.PastedError(t.Prompt) != "" {
		return nil
	}
	opening := t.replyOpening()
	agreed := len(opening) > 0 && opening[0].Has(agrees)
	reply := clip.Head(phrase.Join(withoutOpenEnd(slices.DeleteFunc(opening, isAside))), maxReplyBytes)
	if answered := phrase.KeywordsOf(reply); answered.Weight() < 2 || !agreed && keywords.Shared(answered).Weight() < 1 {
		reply = "" // it says too little, or is about something else
	}

	f := wordingFeatures(said, "")
	f["keywords"] = math.Log1p(keywords.Weight())
	f["names"] = math.Log1p(float64(len(phrase.Names(said.Text))))
	f["reply_keywords"] = math.Log1p(phrase.KeywordsOf(reply).Weight())
	f["reply_repeats"] = keywords.Within(phrase.KeywordsOf(reply))
	f.Flag("agreed", agreed)
	f.Flag("rejection", t.Via == memory.ViaRejection)
	f.Flag("command", t.Via == memory.ViaCommand)
	f.Flag("opens_session", t.previous == nil)
	f.Flag("changed_files", len(t.Files) > 0)
	f.Flag("pasted", len(t.Prompt) > 2*len(said.Text))
	f.Flag("question", said.IsQuestion())
	f.Flag("polite", said.Has(isPolite))
	f.Flag("orders", said.Has(orders))
	f.Flag("objects", said.Has(objects))
	f.Flag("points_back", said.Has(pointsBack))

	text := distill.Lines(t.labels.User+said.Text, distill.Labelled(t.labels.Assistant, reply))
	return []Sample{{remarkModel, text, f}}
}

// wordingFeatures says how a text reasons, under names that start with prefix.
func wordingFeatures(p phrase.Phrase, prefix string) logistic.Features {
	f := logistic.Features{}
	for name, cues := range map[string]phrase.Cues{
		"cause": namesCause, "reason": givesReason, "contrast": contrasts, "fix": namesFix,
		"obligation": obliges, "suggestion": suggests, "trouble": reportsTrouble, "done": reportsDone,
	} {
		f.Flag(prefix+name, p.Has(cues))
	}
	f.Flag(prefix+"negative", p.IsNegative())
	f.Flag(prefix+"doubtful", p.IsDoubtful())
	return f
}
