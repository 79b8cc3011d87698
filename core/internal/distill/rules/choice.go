package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

const longestChoice = 400 // bytes

// acceptedProposal returns the decision that the user made by agreeing to what
// the assistant recommended, or by picking one of its options.
func acceptedProposal(proposal, reply *turn, labels labels) (distill.Candidate, bool) {
	if len(reply.typed) == 0 || reply.userSays(refusing) {
		return distill.Candidate{}, false
	}
	for i := range reply.typed {
		if s, ok := statementAt(reply.typed, i); ok && s.kind == memory.Decision && weight(join(s.sentences)) >= 5 && optionNumber(reply) == 0 {
			return distill.Candidate{}, false // it stands by itself
		}
	}
	question, choice := openQuestion(proposal), chosenFrom(proposal, reply)
	if len(choice) == 0 {
		question, choice = eitherOr(proposal, reply)
	}
	if len(choice) == 0 {
		return distill.Candidate{}, false
	}
	title := choice[0].WithoutLeadIn()
	if start, end, found := title.Find(recommendLabel); found {
		grounds := title.Slice(0, start)
		if title = title.From(end); !grounds.Has(reason) && weight(grounds.Text) < 4 {
			choice[0] = title
		}
	}
	at, _, _ := title.Find(recommending)
	if clause := clauseAt(title, at); weight(clause.Text) >= 1 {
		title = clause
	}
	gist := fit(choice, longestChoice)
	body := line(labels.question, question) + labels.chosen + gist
	if own := slices.IndexFunc(reply.typed, func(s phrase.Phrase) bool { return s.Has(reason) && !overlaps(s.Text, gist) }); own >= 0 {
		body += "\n" + clip(reply.typed[own].WithoutLeadIn().Text, longestChoice/2)
	}
	c := candidate(memory.Decision, len(reply.typed), labels.chosen+title.Text, body, reply)
	c.Gist, c.Sources, c.Stated = gist, []string{reply.ID, proposal.ID}, true
	return c, true
}

// chosenFrom returns the sentences of a proposal that a reply settles on.
func chosenFrom(proposal, reply *turn) []phrase.Phrase {
	points := proposal.answer()
	recommended := slices.IndexFunc(points, func(p point) bool { return p.Has(recommending) && !p.asks() })
	hasOptions := slices.ContainsFunc(points, func(p point) bool { return p.Has(optionLabel) || p.Has(offeringOptions) })
	isChoice := hasOptions || proposal.userSays(askingToChoose)
	if n := optionNumber(reply); n > 0 && isChoice {
		return option(points, n)
	}
	if named := namedChoice(reply); len(named) > 0 && isChoice {
		names := func(p point) bool { return !p.asks() && named.Within(phrase.TermsOf(clip(p.Text, 60))) == 1 }
		if recommended >= 0 && recommends(points[recommended], named) {
			return passageAt(points, recommended)
		}
		if i := slices.IndexFunc(points, func(p point) bool { return names(p) && (p.item || p.Has(optionLabel)) }); i >= 0 {
			return passageAt(points, i)
		}
		if reply.userSays(picking) || !reply.typed[0].Has(agreeing) {
			return nil
		}
	}
	if recommended < 0 || !reply.typed[0].Has(agreeing) || isQuestion(reply.typed[0]) || points[recommended].Has(firstStep) {
		return nil
	}
	passage := passageAt(points, recommended)
	if n := optionNumberIn(passage[0]); n > 0 {
		return append(option(points, n), passage...)
	}
	if whole := phrase.Of(join(passage)); !isChoice && (!whole.Has(contrast) || proposal.userSays(trouble)) {
		return nil
	}
	return passage
}

// eitherOr returns a question of the form "A or B?", from either side, and the
// reply that names one of the two.
func eitherOr(proposal, reply *turn) (question string, choice []phrase.Phrase) {
	named := namedChoice(reply)
	questions := slices.Clone(proposal.typed)
	for _, p := range proposal.answer() {
		questions = append(questions, p.Phrase)
	}
	for _, q := range questions {
		if isQuestion(q) && q.Has(alternatives) && !q.Has(procedural) && named.Within(phrase.TermsOf(q.Text)) == 1 {
			at, _, _ := reply.typed[0].Find(picking)
			claim, _ := claimAround(reply.typed[0], at, memory.Decision)
			return clip(q.Text, longestChoice/2), []phrase.Phrase{claim}
		}
	}
	return "", nil
}

// openQuestion returns what the user asked before a proposal.
func openQuestion(t *turn) string {
	last := slices.IndexFunc(t.typed, isQuestion)
	if last < 0 {
		return request(t)
	}
	asked := slices.Clone(t.typed[max(last-1, 0) : last+1])
	if len(join(asked)) > longestChoice/2 {
		asked = asked[len(asked)-1:]
	}
	asked[0] = asked[0].WithoutLeadIn()
	return capital(fit(asked, longestChoice/2))
}

// answeredQuestions returns the choices that the user made in the assistant's
// question dialog. Leave to carry on is not one.
func answeredQuestions(t *turn) []distill.Candidate {
	var found []distill.Candidate
	for i, pair := range strings.Split(t.Prompt, "\n") {
		question, answer, _ := strings.Cut(pair, memory.AnswerMark)
		answer = strings.TrimSpace(strings.NewReplacer("(Recommended)", "", "（推荐）", "", "(推荐)", "").Replace(answer))
		if a := phrase.Of(answer); answer == "" || a.Has(agreeing) || a.Has(refusing) || a.Has(oneOff) || phrase.Of(question).Has(procedural) {
			continue
		}
		question, answer = clip(question, longestChoice/2), clip(answer, longestChoice/2)
		c := candidate(memory.Decision, i, question+memory.AnswerMark+answer, question+memory.AnswerMark+answer, t)
		c.Title, c.Stated = memory.TitleOf(c.Body), true
		found = append(found, c)
	}
	return found
}

// assistantsChoice returns a choice that the assistant made, built and gave its reason for.
func assistantsChoice(t *turn) (distill.Candidate, bool) {
	if len(t.Files) == 0 {
		return distill.Candidate{}, false
	}
	for _, p := range t.answer() {
		if at, _, found := p.Find(chose); found && p.says() && p.Has(reason) && p.Has(contrast) {
			claim, _ := claimAround(p.Phrase, at, memory.Decision)
			c := statement{kind: memory.Decision, sentences: []phrase.Phrase{claim}}.candidate(t, -1)
			c.Files, c.Stated = changedFiles([]*turn{t}), false
			return c, true
		}
	}
	return distill.Candidate{}, false
}
