package rules

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jiyi/core/internal/phrase"
)

// labels are the only words that the rules add. They follow the language of the
// session, not the locale.
type labels struct {
	problem, error, then, cause, fix, advice, tried, unsolved string
	question, chosen                                          string
	fixed                                                     string // a format
	done, next, unfinished                                    string
}

var (
	english = labels{
		problem: "Problem: ", error: "Error: ", then: "Then: ", cause: "Cause: ", fix: "Fix: ",
		advice: "Suggested fix: ", tried: "Did not help: ", unsolved: "Unsolved: ",
		question: "Question: ", chosen: "Chosen: ",
		fixed: "Fixed “%s”.", done: "Done: ", next: "Next: ", unfinished: "Under way: ",
	}
	simplified = labels{
		problem: "问题：", error: "报错：", then: "随后：", cause: "原因：", fix: "修复：",
		advice: "建议的修复：", tried: "试过但无效：", unsolved: "未解决：",
		question: "问题：", chosen: "决定：",
		fixed: "修复了“%s”。", done: "已完成：", next: "下一步：", unfinished: "进行中：",
	}
	traditional = labels{
		problem: "問題：", error: "錯誤：", then: "隨後：", cause: "原因：", fix: "修復：",
		advice: "建議的修復：", tried: "試過但無效：", unsolved: "未解決：",
		question: "問題：", chosen: "決定：",
		fixed: "修復了「%s」。", done: "已完成：", next: "下一步：", unfinished: "進行中：",
	}
)

func labelsFor(turns []*turn) labels {
	var words strings.Builder
	for _, t := range turns {
		words.WriteString(t.words())
	}
	switch {
	case !phrase.IsChinese(words.String()):
		return english
	case phrase.IsTraditional(words.String()):
		return traditional
	}
	return simplified
}

// line returns a labelled line, or nothing for an empty text.
func line(label, text string) string {
	if text == "" {
		return ""
	}
	return label + text + "\n"
}

// join runs sentences together, with a semicolon after one that has no ending.
func join(sentences []phrase.Phrase) string {
	text := ""
	for _, s := range sentences {
		last, _ := utf8.DecodeLastRuneInString(text)
		switch {
		case text == "" || strings.ContainsRune("。！？；：，", last):
		case strings.ContainsRune(".!?;:,", last):
			text += " "
		case phrase.IsChinese(text):
			text += "；"
		default:
			text += "; "
		}
		text += s.Text
	}
	return text
}

// fit joins as many sentences as fit in a size in bytes, which is nearly in
// proportion to tokens in both languages. The first is cut if it must be.
func fit(sentences []phrase.Phrase, size int) string {
	n := min(len(sentences), 1)
	for n < len(sentences) && len(join(sentences[:n+1])) <= size {
		n++
	}
	return clip(join(sentences[:n]), size)
}

// clip cuts a text to a size in bytes, at a clause or a word where one is near.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	kept := strings.ToValidUTF8(text[:size], "")
	for _, marks := range []string{"，；。;,", " 、"} {
		if end := strings.LastIndexAny(kept, marks); end > size*2/3 {
			kept = kept[:end]
			break
		}
	}
	if strings.Count(kept, "`")%2 == 1 {
		return kept + "…`"
	}
	return kept + "…"
}

func titleOf(text string) string {
	const longest = 100
	text, _, _ = strings.Cut(text, "\n")
	return clip(strings.TrimRight(text, " .。!！:：,，;；"), longest)
}

// capital starts a sentence that was cut from a longer one, unless with a name.
func capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if text == "" || phrase.IsChinese(text) || strings.ContainsFunc(strings.TrimRight(word, ",:"), func(r rune) bool { return !unicode.IsLower(r) && r != '\'' }) ||
		!phrase.Of(word).Has(sentenceOpener) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func keywordsIn(text string) []string {
	const most = 8
	var keywords []string
	for _, name := range phrase.Names(text) {
		if len(keywords) < most && !strings.Contains(name, "/") && !phrase.Of(name).Has(plainWord) && !slices.ContainsFunc(keywords, func(k string) bool { return strings.EqualFold(k, name) }) {
			keywords = append(keywords, name)
		}
	}
	return keywords
}

// filesIn returns the relative paths of source files that a text names.
func filesIn(text string) []string {
	var files []string
	for _, name := range phrase.Names(text) {
		name = strings.TrimPrefix(name, "@")
		extension := phrase.Of(strings.TrimPrefix(path.Ext(name), "."))
		inPath := strings.Contains(text, "/"+name) // Names drops the slash that makes it absolute
		if extension.Has(fileExtension) && !inPath && !phrase.Of(name).Has(productName) {
			files = append(files, path.Clean(name))
		}
	}
	return files
}
