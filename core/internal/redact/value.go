package redact

import "strings"

// maxInspectedBytes is how much of a value is read to classify it, which keeps the
// time linear even in a text that consists of cues.
const maxInspectedBytes = 160

// value is a word or a quoted string that may be a credential.
type value struct {
	span
	quoted    bool
	truncated bool // it is longer than maxInspectedBytes
}

var quotes = [][2]string{
	{`\"`, `\"`}, {`"`, `"`}, {`'`, `'`}, {"`", "`"}, {"**", "**"},
	{"“", "”"}, {"‘", "’"}, {"「", "」"}, {"【", "】"},
}

// valueAt reads the value that starts at an offset, without its quotes.
func valueAt(text string, pos int) value {
	limit := min(len(text), pos+maxInspectedBytes)
	for _, quote := range quotes {
		rest, opens := strings.CutPrefix(text[pos:limit], quote[0])
		if !opens {
			continue
		}
		pos += len(quote[0])
		if n := closingQuote(rest, quote[1]); n >= 0 {
			return value{span: span{pos, pos + n}, quoted: true}
		}
		break
	}
	end := wordEnd(text[:limit], pos)
	if end == limit && limit < len(text) {
		return value{span: span{pos, end}, truncated: true}
	}
	return value{span: span{pos, pos + len(strings.TrimRight(text[pos:end], ".,;:)]}?"))}}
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

// wordEnd returns where an unquoted value ends: at white space, a quote, a non-ASCII
// character, or the next field of a query or connection string.
func wordEnd(text string, pos int) int {
	for ; pos < len(text); pos++ {
		switch c := text[pos]; {
		case isAlnum(c):
		case c <= ' ', c >= 0x7f, c == '"', c == '\'', c == '`', c == '\\', strings.HasPrefix(text[pos:], "</"):
			return pos
		case (c == '&' || c == ';' || c == ',') && nextField().MatchString(text[pos+1:min(len(text), pos+32)]):
			return pos
		}
	}
	return pos
}

var nextField = lazyRegexp(`^[A-Za-z][\w -]*=`)

// fullSpan returns the value's span, including any part beyond maxInspectedBytes.
func (v value) fullSpan(text string) span {
	if v.truncated {
		v.end = wordEnd(text, v.end)
	}
	return v.span
}

// endsLine reports whether the value ends its line or field, and so is not the start
// of a sentence or an expression.
func (v value) endsLine(text string) bool {
	return lineEnding().MatchString(text[v.end:min(len(text), v.end+32)])
}

var lineEnding = lazyRegexp(`^(?:[ \t]*(?:$|[\r\n#，。；\x60"']|\\n)|[&;][A-Za-z]| -| [A-Za-z_]+=)`)
