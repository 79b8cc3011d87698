package phrase

import (
	"strings"

	"jiyi/core/memory"
)

var (
	heading = Pattern(`(?m)^# +(?:Plan: *)?(\S.*)$`)

	// requestOpener stands before what is asked for.
	requestOpener = NewCues(`^can you | ^could you | ^can we | ^help me | ^i want you to | ^let's | ^now | ^请你 | ^请 | ^麻烦 | ^帮我 | ^现在`)

	// followUp makes no sense without the turn before it.
	followUp = NewCues(`
		^do it | ^do that | ^fix it | ^go with | ^go ahead | ^sounds good | ^looks good | ^commit | ^push | ^still | ^continue$ | ^try again
		按你说的 | 上面 | 上述 | ^就按 | ^提交 | ^继续$ | ^还是`)
)

// Task returns the work that an exchange asks for, in the user's words: the
// heading of a plan, the first sentence that names a subject, or a pasted error.
// It returns nothing for a prompt that makes no sense by itself.
func Task(e memory.Exchange) string {
	const minWords = 2
	if e.Via == memory.ViaAnswer || e.Via == memory.ViaRejection || NoteIn(e.Prompt) != "" {
		return ""
	}
	if plan := PlanIn(e.Prompt); plan != "" {
		return heading().FindStringSubmatch(plan)[1]
	}
	for _, s := range TypedIn(e) {
		s = s.WithoutLeadIn()
		if s.Has(followUp) || s.IsLasting() {
			continue
		}
		for start, end, found := s.Find(requestOpener); found && start == 0; start, end, found = s.Find(requestOpener) {
			s = s.From(end)
		}
		if TermsOf(s.Text).Weight() >= minWords {
			return strings.TrimRight(s.Text, " .。!！:：")
		}
	}
	return PastedError(e.Prompt)
}

// PlanIn returns the Markdown plan that a prompt hands over to be carried out, as
// an agent's plan mode does, or nothing.
func PlanIn(prompt string) string {
	intro, plan, _ := strings.Cut(prompt, "\n")
	if !strings.HasSuffix(strings.TrimSpace(intro), "plan:") || !heading().MatchString(plan) {
		return ""
	}
	return plan
}
