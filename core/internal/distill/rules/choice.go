package rules

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/wording"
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
	choice := chosenFrom(proposal, reply)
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
	body := line(labels.question, openQuestion(proposal)) + labels.chosen + gist
	if own := slices.IndexFunc(reply.typed, func(s wording.Phrase) bool { return s.Has(reason) }); own >= 0 {
		body += "\n" + clip(reply.typed[own].WithoutLeadIn().Text, longestChoice/2)
	}
	c := candidate(memory.Decision, len(reply.typed), labels.chosen+title.Text, body, reply)
	c.Gist, c.Sources, c.Stated = gist, []string{reply.ID, proposal.ID}, true
	return c, true
}

// chosenFrom returns the sentences of a proposal that a reply settles on.
func chosenFrom(proposal, reply *turn) []wording.Phrase {
	points := proposal.answer()
	recommended := slices.IndexFunc(points, func(p point) bool { return p.Has(recommending) && !p.asks() })
	hasOptions := slices.ContainsFunc(points, func(p point) bool { return p.Has(optionLabel) || p.Has(offeringOptions) })
	isChoice := hasOptions || proposal.userSays(askingToChoose)
	if n := optionNumber(reply); n > 0 && isChoice {
		return option(points, n)
	}
	if named := namedChoice(reply); len(named) > 0 && isChoice {
		names := func(p point) bool { return !p.asks() && named.Within(wording.TermsOf(p.Text)) == 1 }
		if recommended >= 0 && recommends(points[recommended], named) {
			return passageAt(points, recommended)
		}
		if i := slices.IndexFunc(points, func(p point) bool { return names(p) && (p.item || p.Has(optionLabel)) }); i >= 0 {
			return passageAt(points, i)
		}
		if named.Within(wording.TermsOf(proposal.Prompt)) == 1 {
			at, _, _ := reply.typed[0].Find(picking)
			claim, _ := claimAround(reply.typed[0], at, memory.Decision)
			return []wording.Phrase{claim}
		}
		return nil
	}
	if recommended < 0 || !reply.typed[0].Has(agreeing) || isQuestion(reply.typed[0]) || points[recommended].Has(firstStep) {
		return nil
	}
	passage := passageAt(points, recommended)
	if n := optionNumberIn(passage[0]); n > 0 {
		return append(option(points, n), passage...)
	}
	if whole := wording.Of(join(passage)); !isChoice && (!whole.Has(contrast) || proposal.userSays(trouble)) {
		return nil
	}
	return passage
}

// recommends reports whether terms are what a recommendation is for, not what it is against.
func recommends(p point, terms wording.Terms) bool {
	start, end, _ := p.Find(recommending)
	clauses := p.From(end).Clauses()
	return terms.Within(wording.TermsOf(clauseAt(p.Phrase, start).Text)) == 1 ||
		len(clauses) > 0 && terms.Within(wording.TermsOf(clauses[0].Text)) == 1
}

// namedChoice returns what follows "let's do" or the like.
func namedChoice(reply *turn) wording.Terms {
	for _, s := range reply.typed {
		if _, end, found := s.Find(picking); found && !isQuestion(s) {
			if clauses := s.From(end).Clauses(); len(clauses) > 0 && !clauses[0].Has(agreeing) && !clauses[0].Has(pointingBack) {
				return wording.TermsOf(clauses[0].Text)
			}
		}
	}
	return nil
}

func optionNumber(reply *turn) int {
	if s := reply.typed[0]; !isQuestion(s) {
		return optionNumberIn(s)
	}
	return 0
}

func optionNumberIn(s wording.Phrase) int {
	first, number := len(s.Text), 0
	for i, cues := range nthOption {
		if at, _, found := s.Find(cues); found && at < first {
			first, number = at, i+1
		}
	}
	return number
}

// option returns the nth of the options that an answer lists.
func option(points []point, n int) []wording.Phrase {
	i := slices.IndexFunc(points, func(p point) bool { return p.Has(optionLabel) && optionNumberIn(p.Phrase) == n })
	if i < 0 {
		i = slices.IndexFunc(points, func(p point) bool { return p.number == n })
	}
	if i < 0 {
		return nil
	}
	return passageAt(points, i)
}

// passageAt returns a point and the few after it that belong to it, without the
// number of an option.
func passageAt(points []point, i int) []wording.Phrase {
	first := points[i]
	if _, end, found := first.Find(optionLabel); found && weight(first.From(end).Text) >= 1 {
		first.Phrase = wording.Of(strings.TrimLeft(first.From(end).Text, ".)） "))
	}
	passage := []wording.Phrase{first.Phrase}
	for _, p := range points[i+1 : min(i+4, len(points))] {
		belongs := p.line == first.line || first.intro || p.item && !first.item
		if !belongs || p.Has(optionLabel) || p.Has(recommending) || p.asks() || p.Has(courtesy) {
			break
		}
		if first.intro = first.intro || p.intro; !p.intro {
			passage = append(passage, p.Phrase)
		}
	}
	return passage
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
func answeredQuestions(t *turn, labels labels) []distill.Candidate {
	var found []distill.Candidate
	for i, pair := range strings.Split(t.Prompt, "\n") {
		question, answer, _ := strings.Cut(pair, memory.AnswerMark)
		answer = strings.TrimSpace(strings.NewReplacer("(Recommended)", "", "（推荐）", "", "(推荐)", "").Replace(answer))
		if a := wording.Of(answer); answer == "" || a.Has(agreeing) || a.Has(refusing) || a.Has(oneOff) || wording.Of(question).Has(procedural) {
			continue
		}
		question, answer = clip(question, longestChoice/2), clip(answer, longestChoice/2)
		c := candidate(memory.Decision, i, question+memory.AnswerMark+answer, question+memory.AnswerMark+answer, t)
		c.Title, c.Stated = cmp.Or(memory.TitleOf(c.Body), labels.chosen), true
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
			c := statement{kind: memory.Decision, sentences: []wording.Phrase{claim}}.candidate(t, -1)
			c.Files, c.Stated = changedFiles([]*turn{t}), false
			return c, true
		}
	}
	return distill.Candidate{}, false
}
