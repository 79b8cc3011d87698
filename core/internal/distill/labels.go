package distill

import (
	"cmp"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// Labels are the only words that jiyi adds to what was said. They follow the
// language of the exchange, not the locale.
type Labels struct {
	User, Assistant, Later                    string
	Failed, FailedBefore, Worked, WorkedAfter string
	Done, Blocked, Next, Unfinished           string
}

var (
	english = Labels{
		User: "User: ", Assistant: "Assistant: ", Later: "The user then said: ",
		Failed: " fails: ", FailedBefore: "It failed in earlier sessions too.", Worked: "What worked: ", WorkedAfter: "It worked after: ",
		Done: "Done: ", Blocked: "Blocked by: ", Next: "Next: ", Unfinished: "Under way: ",
	}
	simplified = Labels{
		User: "用户：", Assistant: "助手：", Later: "用户随后说：",
		Failed: " 失败：", FailedBefore: "在之前的会话中同样失败。", Worked: "可行的做法：", WorkedAfter: "先运行这个即可：",
		Done: "已完成：", Blocked: "受阻于：", Next: "下一步：", Unfinished: "进行中：",
	}
	traditional = Labels{
		User: "使用者：", Assistant: "助手：", Later: "使用者隨後說：",
		Failed: " 失敗：", FailedBefore: "在之前的工作階段中同樣失敗。", Worked: "可行的做法：", WorkedAfter: "先執行這個即可：",
		Done: "已完成：", Blocked: "受阻於：", Next: "下一步：", Unfinished: "進行中：",
	}
)

// LabelsFor returns the labels in the language that the user wrote an exchange in
// or, if they typed no words, in that of the answer.
func LabelsFor(e memory.Exchange) Labels {
	return LabelsOf(cmp.Or(phrase.Join(phrase.TypedIn(e)), e.Answer))
}

// LabelsOf returns the labels in the language of some words.
func LabelsOf(words string) Labels {
	switch {
	case !phrase.IsChinese(words):
		return english
	case phrase.IsTraditional(words):
		return traditional
	}
	return simplified
}
