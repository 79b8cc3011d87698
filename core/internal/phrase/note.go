package phrase

import (
	"slices"
	"strings"

	"jiyi/core/memory"
)

var (
	// mayAsk rules most prompts out before they are split into sentences.
	mayAsk = NewCues(`remember | note | reference | forget | 记`)

	// remember opens a request to remember what follows it.
	remember = NewCues(`
		^remember | ^remember this$ | ^remember this for…$ | ^remember for…$ | ^can you remember | ^could you remember | ^i want you to remember
		^make a note | ^note to self | ^for future reference | ^don't forget$ | ^don't forget that
		^记住 | ^记住了$ | ^记住这…$ | ^记住一…$ | ^记住以下…$ | ^记一下 | ^记下$ | ^记下来 | ^记着$ | ^牢记 | ^备忘$ | ^记得$
		^帮我记住 | ^帮我记一下 | ^帮我记下 | ^给我记住 | ^要记住 | ^务必记住 | ^一定要记住`)

	// rememberThat ends a sentence, and points at what came before.
	rememberThat = NewCues(`^remember that$ | ^remember this$ | ^remember that for…$ | ^记住$ | ^记住了$ | ^记一下$ | ^这…记住$ | ^这…记一下$ | ^记住这个$ | ^记住这点$`)

	// notANote follows "remember" in a reminder, a question about the past, or a feature's name.
	notANote = NewCues(`^to | ^when | ^what | ^how | ^where | ^why | ^me | ^密码 | ^我$ | ^我功能 | ^用户 | ^上次 | ^登录 | ^了 | ^的`)

	// states tells "remember the port is 5433" from "remember the scroll position".
	states = NewCues(`is | are | was | has | have | must | should | use | uses | we | i | you`)

	that     = NewCues(`^that`)
	nextTask = NewCues(`^now | ^can you | ^could you | ^go ahead | ^help me | 帮我 | ^现在 | ^接下来`)
)

// NoteIn returns what a prompt asks to have remembered, or nothing.
func NoteIn(prompt string) string {
	prompt = strings.TrimSpace(strings.ReplaceAll(prompt, "\r\n", "\n"))
	if note, ok := afterOpeningLabel(prompt); ok {
		return note
	}
	if len(prompt) > memory.MaxMemoryBytes || !Of(prompt).Has(mayAsk) {
		return ""
	}
	sentences := Typed(prompt)
	for i, s := range sentences {
		if note := beforeRequest(sentences[:i+1]); note != "" {
			return note
		}
		if note, ok := afterRequest(s); ok {
			more := sentences[i+1:]
			if end := slices.IndexFunc(more, func(s Phrase) bool { return s.IsQuestion() || s.Has(nextTask) }); end >= 0 {
				more = more[:end]
			}
			return Join(append(Sentences(note), more...))
		}
	}
	return ""
}

// afterOpeningLabel returns all that follows "remember:", pasted or not.
func afterOpeningLabel(prompt string) (string, bool) {
	const maxLabelBytes = 60
	colon := strings.IndexAny(prompt, ":：")
	if colon < 0 || colon > maxLabelBytes {
		return "", false
	}
	label := Of(prompt[:colon]).WithoutLeadIn()
	if start, end, found := label.Find(remember); !found || says(label.Slice(0, start)) || says(label.From(end)) {
		return "", false
	}
	note := strings.TrimSpace(strings.TrimLeft(prompt[colon:], ":："))
	if before, pasted, found := strings.Cut(note, "<pasted_content"); found {
		_, pasted, _ = strings.Cut(pasted, ">")
		pasted, after, _ := strings.Cut(pasted, "</pasted_content")
		_, after, _ = strings.Cut(after, ">")
		note = strings.TrimSpace(before + pasted + after)
	}
	return note, true
}

// says reports whether a phrase holds at least one word that is not a filler.
func says(p Phrase) bool { return TermsOf(p.Text).Weight() >= 1 }

// beforeRequest returns what the last sentence points back at, as in "…, remember that".
func beforeRequest(sentences []Phrase) string {
	last := sentences[len(sentences)-1]
	start, end, found := last.Find(rememberThat)
	if !found || last.IsQuestion() || strings.ContainsAny(last.Text[end:], ":：") || says(last.From(end)) {
		return ""
	}
	before := last.Slice(0, start).WithoutLeadIn()
	if !says(before) && len(sentences) > 1 {
		before = sentences[len(sentences)-2].WithoutLeadIn()
	}
	if !says(before) || before.IsQuestion() || before.Has(nextTask) {
		return ""
	}
	return before.Text
}

// afterRequest returns the rest of a sentence such as "remember that …".
func afterRequest(s Phrase) (string, bool) {
	_, end, found := s.Find(remember)
	if !found || s.IsQuestion() {
		return "", false
	}
	rest := s.From(end)
	if next := s.Text[end:]; next == "" || strings.IndexAny(next, ":：,，.。!！") == 0 {
		return strings.TrimLeft(rest.Text, ".。!！"), true
	}
	if start, end, found := rest.Find(that); found && start == 0 {
		return rest.From(end).Text, true
	}
	start, _, misread := rest.Find(notANote)
	return rest.Text, (!misread || start > 0) && (IsChinese(rest.Text) || rest.Has(states)) || rest.IsLasting()
}
