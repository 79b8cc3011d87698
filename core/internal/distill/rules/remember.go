package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

// Remember reports whether a redacted prompt asks for something to be
// remembered, and returns that as a memory written by the user. Its id depends
// on the session and the note alone, so that the prompt's hook and the later
// read of the transcript arrive at the same memory.
func Remember(session, prompt string) (distill.Candidate, bool) {
	note := noteIn(strings.TrimSpace(strings.ReplaceAll(prompt, "\r\n", "\n")))
	opening := clip(note, longestTyped)
	if weight(strings.NewReplacer(redact.PrivateMark, "", redact.SecretMark, "").Replace(opening)) < 1 {
		return distill.Candidate{}, false
	}
	m := memory.Memory{
		ID:       distill.ID(session, note),
		Kind:     memory.Note,
		Title:    titleOf(memory.TitleOf(opening)),
		Body:     note,
		Keywords: keywordsIn(opening),
		Files:    filesIn(opening),
		Origin:   memory.ByUser,
		State:    memory.Active,
		Reviewed: true,
	}
	if sentences := phrase.Sentences(opening); len(sentences) > 0 {
		if found, ok := statementAt(sentences, 0); ok && found.kind == memory.Preference {
			m.Kind = memory.Preference
		}
	}
	return distill.Candidate{Memory: m, Stated: true}, true
}

func noteIn(prompt string) string {
	if note, ok := afterOpeningRequest(prompt); ok {
		return note
	}
	if len(prompt) > memory.MaxMemoryBytes || !phrase.Of(prompt).Has(rememberVerb) {
		return ""
	}
	sentences := typedIn(memory.Exchange{Prompt: prompt})
	for i, s := range sentences {
		if note := beforeRequest(sentences[:i+1]); note != "" {
			return note
		}
		if note, ok := afterRequest(s); ok {
			more := sentences[i+1:]
			if end := slices.IndexFunc(more, func(s phrase.Phrase) bool { return isQuestion(s) || s.Has(order) }); end >= 0 {
				more = more[:end]
			}
			return join(append(phrases(note.Text), more...))
		}
	}
	return ""
}

// afterOpeningRequest returns all that follows "remember:", pasted or not.
func afterOpeningRequest(prompt string) (string, bool) {
	end := strings.IndexAny(prompt, ":：")
	const longestRequest = 60
	if end < 0 || end > longestRequest {
		return "", false
	}
	label := phrase.Of(prompt[:end]).WithoutLeadIn()
	if start, _, found := label.Find(rememberLabel); !found || weight(label.Slice(0, start).Text) >= 1 {
		return "", false
	}
	note := strings.TrimSpace(strings.TrimLeft(prompt[end:], ":："))
	if before, pasted, found := strings.Cut(note, "<pasted_content"); found {
		_, pasted, _ = strings.Cut(pasted, ">")
		pasted, after, _ := strings.Cut(pasted, "</pasted_content")
		_, after, _ = strings.Cut(after, ">")
		note = strings.TrimSpace(before + pasted + after)
	}
	return note, true
}

// beforeRequest returns what the last sentence points back at, as in "…, remember that".
func beforeRequest(sentences []phrase.Phrase) string {
	last := sentences[len(sentences)-1]
	start, end, found := last.Find(rememberAfter)
	if !found || isQuestion(last) || endsInColon(last.Text) || weight(last.Text[end:]) >= 1.5 {
		return ""
	}
	before := last.Slice(0, start).WithoutLeadIn()
	if weight(before.Text) < 2 && len(sentences) > 1 {
		before = sentences[len(sentences)-2].WithoutLeadIn()
	}
	if weight(before.Text) < 2 || isQuestion(before) || before.Has(order) {
		return ""
	}
	return before.Text
}

// afterRequest returns the rest of a sentence such as "remember that …".
func afterRequest(s phrase.Phrase) (phrase.Phrase, bool) {
	_, end, found := s.Find(rememberBefore)
	if !found || isQuestion(s) && !s.Has(politeRequest) {
		return s, false
	}
	rest := s.From(end)
	if next := s.Text[end:]; next == "" || strings.IndexAny(next, ":：,，.。!！") == 0 {
		return phrase.Of(strings.TrimLeft(rest.Text, ".。!！")), true
	}
	if start, end, found := rest.Find(that); found && start == 0 {
		rest = rest.From(end)
	}
	start, _, misread := rest.Find(notToRemember)
	_, lasts := lastingAt(rest)
	isStatement := lasts || rest.Has(stating) || phrase.IsChinese(rest.Text)
	return rest, isStatement && (!misread || start > 0 || lasts) && !s.Has(aboutFeature)
}
