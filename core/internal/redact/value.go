package redact

import "strings"

// longestJudged is how much of a value is read to judge it, which keeps the
// time linear in a text that is all cues.
const longestJudged = 160

// value is a word or a quoted string that may be a credential.
type value struct {
	span
	quoted bool
	cut    bool // it goes on past longestJudged
}

var quotes = [][2]string{{`\"`, `\"`}, {`"`, `"`}, {`'`, `'`}, {"`", "`"}, {"**", "**"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}, {"【", "】"}}

// valueAt reads the value that starts at an offset, without its quotes.
func valueAt(text string, at int) value {
	limit := min(len(text), at+longestJudged)
	for _, quote := range quotes {
		rest, opens := strings.CutPrefix(text[at:limit], quote[0])
		if !opens {
			continue
		}
		at += len(quote[0])
		if n := closingQuote(rest, quote[1]); n >= 0 {
			return value{span: span{at, at + n}, quoted: true}
		}
		break
	}
	end := wordEnd(text[:limit], at)
	if end == limit && limit < len(text) {
		return value{span: span{at, end}, cut: true}
	}
	return value{span: span{at, at + len(strings.TrimRight(text[at:end], ".,;:)]}?"))}}
}

func closingQuote(text, quote string) int {
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		if strings.HasPrefix(text[i:], quote) {
			return i
		}
		if text[i] == '\\' {
			i++
		}
	}
	return -1
}

// wordEnd stops at a blank, a quote, Chinese, or the next field of a query or
// connection string.
func wordEnd(text string, at int) int {
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case isAlnum(c):
		case c <= ' ', c >= 0x7f, c == '"', c == '\'', c == '`', c == '\\', strings.HasPrefix(text[at:], "</"):
			return at
		case (c == '&' || c == ';' || c == ',') && nextField().MatchString(text[at+1:min(len(text), at+32)]):
			return at
		}
	}
	return at
}

var nextField = lazy(`^[A-Za-z][\w -]*=`)

// whole returns the value with the part that was not read.
func (v value) whole(text string) span {
	if v.cut {
		v.end = wordEnd(text, v.end)
	}
	return v.span
}

// endsLine reports whether nothing of a sentence or an expression follows.
func (v value) endsLine(text string) bool {
	return lineEnding().MatchString(text[v.end:min(len(text), v.end+32)])
}

var lineEnding = lazy(`^(?:[ \t]*(?:$|[\r\n#，。；\x60"']|\\n)|[&;][A-Za-z]| -| [A-Za-z_]+=)`)
