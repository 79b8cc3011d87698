package phrase

import (
	"slices"
	"strings"
	"unicode"

	"jiyi/core/memory"
)

// maxTypedBytes is the size past which a prompt is taken to be mostly pasted,
// marked or not. Only its first and last lines then count as typed.
const maxTypedBytes = 1800

var (
	pastedSpan  = Pattern("(?s)<pasted_content.*?(</pasted_content[^>]*>|$)|```.*?(```|$)|\"\"\".*?\"\"\"")
	placeholder = Pattern(`\[(Image|Pasted text)[^\]]*\]`)
	listMark    = Pattern(`^\s*(?:[-*•]\s+|\d{1,2}[.)]\s+|\d{1,2}、)`)

	// pastedLine is a quotation, a log, a stack frame, code or someone's part in a dialogue.
	pastedLine = Pattern(`^(\s{4}|\t|\s*([>$|{}<+➜❯]|#+ |@@|//|/\*|--|at \S+[.(]|File "|\[?\d{2,4}[-:/]\d\d|\[\w+\]|(User|Human|Assistant|Agent|From|Subject):))|[{};]\s*$`)

	// introducesText announces text that is to be worked on, not obeyed.
	introducesText = NewCues(`
		translate | summari* | proofread | rewrite | review this | the following | here is | here's | below | says | say | said | wrote | reads | example
		this email | this message | this text | this doc* | this comment | this issue | this ticket
		翻译 | 润色 | 改写 | 总结 | 如下 | 以下 | 下面 | 这段 | 这句 | 这篇 | 这封 | 原文 | 内容是 | 写着 | 发来 | 说$`)

	// introducesOwnList announces the user's own rules, whatever else it says.
	introducesOwnList = NewCues(`from now on | going forward | we decided | my preferences | our conventions | 以后 | 今后 | 决定 | 约定 | 记住`)

	ownLabel = NewCues(`bug | problem | issue | question | q | decision | note | fyi | btw | also | remember | important`)

	asks = NewCues(`
		^what | ^why | ^how | ^who | ^where is | ^should we | ^should i | ^do we | ^do you | ^did | ^does | ^is it | ^is there | ^are we | ^are there
		吗$ | 呢$ | 么$ | 为什么 | 为啥 | 怎么办 | 怎么样 | 怎么回事 | ^怎么 | 如何 | 是不是 | 要不要 | 是否 | 有没有 | 会不会 | 哪 | 是什么 | 多少$`)

	asksPolitely = NewCues(`^can you | ^could you | ^would you | ^can we | ^could we | ok$ | okay$ | 好吗 | 行吗 | 可以吗 | 能不能`)
)

// Typed returns the sentences of a prompt that the user wrote as their own,
// without what they pasted, quoted or handed over to be worked on.
func Typed(prompt string) []Phrase {
	text := placeholder().ReplaceAllString(pastedSpan().ReplaceAllString(prompt, "\n\x00\n"), "")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(text) > maxTypedBytes && len(lines) > 2 {
		lines = []string{lines[0], lines[len(lines)-1]}
	}
	var typed []Phrase
	handedOver := false
	for _, line := range lines {
		if line == "\x00" { // a marked paste was what had been announced
			handedOver = false
			continue
		}
		if handedOver || len(line) > maxTypedBytes || pastedLine().MatchString(line) || isOutput(line) {
			continue
		}
		for _, s := range Sentences(WithoutListMark(line)) {
			if intro, _, found := s.CutLabel(); found && intro.Has(introducesText) && !intro.Has(introducesOwnList) {
				typed, handedOver = append(typed, intro), true
				break
			}
			typed = append(typed, s)
		}
	}
	return typed
}

// TypedIn is Typed for an exchange. It leaves out a command's name, and a dialog,
// whose questions and options the assistant wrote.
func TypedIn(e memory.Exchange) []Phrase {
	switch e.Via {
	case memory.ViaAnswer:
		return nil
	case memory.ViaCommand:
		_, arguments, _ := strings.Cut(e.Prompt, " ")
		return Typed(arguments)
	}
	return Typed(e.Prompt)
}

// UserTyped reports whether the user typed a quotation in an exchange, word for
// word. Case, white space and punctuation may differ. It must hold more than one short word.
func UserTyped(e memory.Exchange, quote string) bool {
	const minBytes = 6
	quote = lettersOf(quote)
	return len(quote) >= minBytes && strings.Contains(lettersOf(Join(TypedIn(e))), quote)
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// isOutput reports whether a line is a program's error with nothing typed before it.
func isOutput(line string) bool {
	if IsChinese(line) {
		return false
	}
	program, message, found := strings.Cut(line, ": ")
	if found && !strings.Contains(program, " ") && failureMark().MatchString(message) && !Of(program).Has(ownLabel) {
		return true
	}
	start := errorMark().FindStringIndex(line)
	return start != nil && len(strings.Fields(line[:start[0]])) <= 2
}

// PastedError returns the error that a prompt quotes, without the words around it.
func PastedError(prompt string) string {
	line := markedLine(prompt, errorMark())
	if line == "" {
		return markedLine(strings.Join(pastedSpan().FindAllString(prompt, 2), "\n"), failureMark())
	}
	at := errorMark().FindStringIndex(line)
	if at == nil {
		return line
	}
	if before := line[:at[0]]; strings.Count(before, "`")%2 == 1 {
		line, _, _ = strings.Cut(line[strings.LastIndex(before, "`")+1:], "`")
	} else if len(strings.Fields(before)) > 2 || IsChinese(before) {
		line = line[at[0]:]
	}
	if end := strings.IndexAny(line, "，。？"); end > 0 {
		line = line[:end]
	}
	return strings.TrimRight(line, ` "”`)
}

// WithoutListMark returns a line without its bullet or number.
func WithoutListMark(line string) string { return listMark().ReplaceAllString(line, "") }

// IsQuestion reports whether a sentence asks for an answer. A request that is only
// worded as a question, such as "can you use tabs?", does not.
func (p Phrase) IsQuestion() bool {
	return (strings.ContainsAny(p.key, "?？") || p.Has(asks)) && !p.Has(asksPolitely)
}

// Statements returns the sentences that are not questions.
func Statements(sentences []Phrase) []Phrase {
	return slices.DeleteFunc(slices.Clone(sentences), Phrase.IsQuestion)
}

// Join runs sentences together, with a semicolon after one that has no ending.
func Join(sentences []Phrase) string {
	text := ""
	for _, s := range sentences {
		endsWith := func(marks string) bool { return strings.TrimRight(text, marks) != text }
		switch {
		case text == "" || endsWith("。！？；：，"):
		case endsWith(".!?;:,"):
			text += " "
		case IsChinese(text):
			text += "；"
		default:
			text += "; "
		}
		text += s.Text
	}
	return text
}

var negates = NewCues(`not | no | never | don't | dont | doesn't | isn't | shouldn't | can't | stop | avoid | without | 不 | 别 | 勿 | 禁止 | 没`)

// IsNegative reports whether a phrase forbids or denies something.
func (p Phrase) IsNegative() bool { return p.Has(negates) }
