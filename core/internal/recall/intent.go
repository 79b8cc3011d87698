package recall

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/internal/clip"
)

// topicBreak matches what stands between two topics: the end of a sentence, or a comma before "also".
var topicBreak = phrase.Pattern(`(?i)[。；！？\n]|[.;!?]\s|[,，]\s*(?:另外|还有|顺便|然后|最后|再|(?:and )?(?:also|then|plus|finally)\b|and\b)`)

// Topics returns the parts of a paragraph that may each be about something else, as
// far as queries does not have them. A longer text is a plan or a story, and has none.
func Topics(prompt string, queries []string) []string {
	const maxTopics, minWords = 5, 2
	if len(prompt) > maxProseBytes {
		return nil
	}
	topics := topicBreak().Split(phrase.Prose(prompt), -1)
	topics = slices.DeleteFunc(topics, func(topic string) bool { return phrase.TermsOf(topic).Weight() < minWords })
	if len(topics) < 2 || len(topics) > maxTopics {
		return nil
	}
	for i := range topics {
		topics[i] = strings.TrimSpace(topics[i])
	}
	return slices.DeleteFunc(topics, func(topic string) bool {
		return slices.ContainsFunc(queries, func(query string) bool {
			return strings.TrimRight(query, "。！？.!? ") == strings.TrimRight(topic, ".!?")
		})
	})
}

// IsShort reports whether a prompt is one short line.
func IsShort(prompt string) bool {
	prompt = strings.TrimSpace(prompt)
	return len(prompt) <= shortPromptBytes && !strings.Contains(prompt, "\n")
}

// IsLong reports whether a prompt has more of the user's own words than one query takes.
func IsLong(prompt string) bool {
	return len(phrase.Prose(clip.Ends(prompt, MaxPromptBytes))) > maxProseBytes
}

// refersBack is in a sentence that is about the conversation, and not only about its own subject.
var refersBack = phrase.NewCues(`
	this | that | these | those | it | it's | they | them | here | you | your | still | now | again | just | above | also
	这 | 那 | 它 | 你 | 还是 | 还有 | 还在 | 现在 | 刚才 | 上面 | 上述 | 又 | 仍`)

// IsPlainQuestion reports whether a query is a short question that makes sense without the conversation.
func IsPlainQuestion(query string) bool {
	if !IsShort(query) {
		return false
	}
	p := phrase.Of(query)
	return p.IsQuestion() && !p.Has(refersBack)
}

var followsUp = phrase.NewCues(`
	what about | how about | the same | same for | same with | same thing | likewise | ^for | too$ | as well$
	呢$ | 也一样 | 也这样 | 也是$ | 同样 | 同理 | 照这样 | 照着 | 也改 | 也加 | 也做 | 也来`)

// WithTurnBefore returns a follow-up, such as "那 staging 呢", joined to the prompt
// before it, whose subject it shares. It returns nothing for any other prompt.
func WithTurnBefore(prompt, previous string) string {
	const maxWords = 5
	if previous == "" || !IsShort(prompt) || phrase.TermsOf(prompt).Weight() > maxWords {
		return ""
	}
	if p := phrase.Of(prompt); !p.Has(followsUp) && !strings.HasPrefix(strings.ToLower(p.Text), "and ") {
		return ""
	}
	return clip.Ends(strings.TrimSpace(phrase.Prose(clip.Ends(previous, maxProseBytes))), maxLineBytes) + " " + strings.TrimSpace(prompt)
}

var (
	aboutPastWork = phrase.NewCues(`
		last time | last session | previous session | earlier session | left off | leave off | where were we | where did we | where are we | pick up | picking up
		what did we | what did i | what did you | what have we | what were we | what was i | did we finish | have we finished | what's left | what is left | status of | progress on | how far
		上次 | 上回 | 上一次 | 上个会话 | 做到哪 | 到哪了 | 到哪一步 | 进展 | 进度怎 | 进度如何 | 做了什么 | 做了哪些 | 改了什么 | 改了哪些 | 做完了吗 | 还剩 | 之前…什么 | 之前…哪`)

	aboutDecisions = phrase.NewCues(`decid* | decision* | agree* | settle* | chose | choose | 定了 | 决定 | 确定 | 定的 | 商定 | 敲定 | 选了`)

	// recalls asks what happened, once a period says when.
	recalls = phrase.NewCues(`
		what | which | did we | did i | did you | have we | summar* | recap | remind me | list | show me
		什么 | 啥 | 哪 | 总结 | 回顾 | 列一下 | 列出 | 怎么…的`)

	pastTense = phrase.NewCues(`did | was | were | have we | happened | done | decided | changed | fixed | worked | summar* | recap | 了 | 过 | 的 | 总结 | 回顾`)

	// recallWords are in a question about a period, and are not its subject.
	recallWords = phrase.Pattern(`(?i)\b(?:decid|decision|agree|settle|cho|chang|work|happen|summar|recap|remind|list|show|fix|talk|discuss|since|got|done|made|make)\w*` +
		`|决定|決定|确定|商定|敲定|定了|改了|改动|修改|修了|做了|干了|聊了|讨论|说了|总结|回顾|工作|事情|东西|内容|以来|哪些|什么|什麼`)
)

// AsksAboutPastWork reports whether a prompt asks what was done before, or where it stopped.
func AsksAboutPastWork(prompt string) bool {
	return slices.ContainsFunc(phrase.Typed(clip.Ends(prompt, maxProseBytes)), func(s phrase.Phrase) bool { return s.Has(aboutPastWork) })
}

// PastQuestion is a question about what happened, without the words that say when.
type PastQuestion struct {
	Subject   string // what is left of it: nothing that counts, if it asks for all
	Decisions bool   // it asks what was decided
}

// ParsePastQuestion reads what is left of a short prompt without its period.
// It reports false for a task, such as "fix the bug from".
func ParsePastQuestion(rest string) (PastQuestion, bool) {
	question := PastQuestion{Subject: recallWords().ReplaceAllString(rest, " "), Decisions: phrase.Of(rest).Has(aboutDecisions)}
	return question, AsksWhatHappened(rest)
}

// AsksWhatHappened reports whether a text is worded as a question about the past.
func AsksWhatHappened(text string) bool {
	p := phrase.Of(text)
	return p.Has(recalls) && p.Has(pastTense)
}
