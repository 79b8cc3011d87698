package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// dialogAnswers returns the user's answers to the assistant's questions, as one decision.
func dialogAnswers(t *turn) []distill.Candidate {
	const minWeight, maxBytes = 10, 600 // a shorter dialog only asks how to go on
	dialog := strings.ReplaceAll(t.Prompt, " (Recommended)", "")
	if phrase.KeywordsOf(dialog).Weight() < minWeight && !namesChoice(dialog) {
		return nil
	}
	c := t.candidate("dialog", memory.Decision, clip.Head(dialog, maxBytes))
	c.Stated = true
	return []distill.Candidate{c}
}

// namesChoice reports whether an answer in a dialog is the name of a thing, and not a yes or a next step.
func namesChoice(dialog string) bool {
	_, answer, _ := strings.Cut(dialog, memory.AnswerMark)
	return len(strings.Fields(answer)) <= 2 && phrase.KeywordsOf(answer).Weight() >= 1
}

var (
	// picksOption finds the label in "let's go with option 2" or "方案 B 吧".
	picksOption = phrase.Pattern(`(?i)(?:option|方案)\s*([1-9a-d一二三])(?:$|\W)`)

	// startsOption finds the label of a line such as "2. …" or "### 方案 B：…".
	startsOption = phrase.Pattern(`(?i)^[#* ]*(?:(?:option|方案)\s*([1-9a-d一二三])[^a-z0-9]|([1-9])[.)] )`)
)

// acceptedChoice returns the option or the recommendation in the previous answer
// that a short prompt accepts, followed by that prompt.
func acceptedChoice(t *turn) []distill.Candidate {
	const maxPromptBytes, maxChoiceBytes, minChoiceWeight = 120, 360, 4
	said := phrase.Of(phrase.Join(t.typed))
	if t.previous == nil || len(said.Text) > maxPromptBytes || said.IsQuestion() || said.IsNegative() {
		return nil
	}
	var chosen []phrase.Phrase
	if label := picksOption().FindStringSubmatch(said.Text); label != nil {
		chosen = optionIn(t.previous.Answer, label[1])
	} else if said.Has(accepts) {
		chosen = recommendationIn(t.previous.Answer)
	}
	if phrase.KeywordsOf(phrase.Join(chosen)).Weight() < minChoiceWeight {
		return nil
	}
	c := t.candidate("choice", memory.Decision, distill.Lines(fit(chosen, maxChoiceBytes), t.labels.Later+said.Text))
	c.Sources, c.Firsthand = []string{t.previous.ID, t.ID}, true
	return []distill.Candidate{c}
}

// optionIn returns the first block of the option with a label.
func optionIn(answer, label string) []phrase.Phrase {
	var option strings.Builder
	for line := range strings.Lines(answer) {
		start := startsOption().FindStringSubmatch(line)
		if start != nil && option.Len() > 0 {
			break
		}
		if option.Len() > 0 || start != nil && strings.EqualFold(start[1]+start[2], label) {
			option.WriteString(line)
		}
	}
	if blocks := blocksOf(option.String()); len(blocks) > 0 {
		return slices.DeleteFunc(blocks[0].sentences, isAside)
	}
	return nil
}

// recommendationIn returns the sentence that recommends something, with the rest of its block.
func recommendationIn(answer string) []phrase.Phrase {
	for _, b := range blocksOf(answer) {
		if i := slices.IndexFunc(b.sentences, func(s phrase.Phrase) bool { return s.Has(recommends) }); i >= 0 {
			return withoutOpenEnd(slices.DeleteFunc(b.sentences[i:], isAside))
		}
	}
	return nil
}
