package redact

import (
	"math"
	"strings"
	"unicode"
)

var (
	placeholder = lazy(`^(?:\$[{(].*|\$[A-Z_][A-Z_\d]*|\$[A-Za-z_:]+|\$\d|%[A-Za-z_]+%?|[<{\[].*[>}\]]|[<{\[][<{\[A-Za-z_ -]*|[-*xX.•…_#]+|.*(?:\*\*\*|\.\.\.|…|[xX]{5}|\[REDACTED|\[private).*|(?i:your[_-].*)|[A-Z]+(?:_[A-Z]+)+)$`)
	path        = lazy(`^(?:(?:~|\.{1,2}|/[a-z.]+|/Users|[A-Za-z]:)[/\\].*|[a-z]+://.*|[\w./-]+\.(?:[a-z]{1,4}|p12)(?::\d+)*|[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+)$`)
	expression  = lazy(`^(?:[-=>:].*|[&*!]?[A-Za-z_][\w.:?]*(?:[(\[<{][A-Za-z_.,()\[\]<>]*\d?|\([\w.]+[,()].*)|[&*!]?[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,3})+|[&*][A-Za-z_]+)$`)
	// term is a word that stands after "password" or "token" when people talk about one.
	term         = lazy(`^(?i:true|false|null|none|nil|undefined|empty|blank|str|string|text|bytes|bool|boolean|number|varchar|char|required|optional|hidden|invalid|incorrect|wrong|missing|expired|unset|hash|hashed|plain|plaintext|input|field|value|reset|await|self|this|error|failed|denied|enabled|disabled|write|read|prompt|[bs]crypt|argon2\w*|pbkdf2\w*|(?:sha|md|aes|rsa|sm|hs|rs|es|utf|base|oauth|ed|int|uint)-?\d{1,5}(?:-[a-z]+)?|scram-sha-\d+|v?\d+(?:\.\d+)+|\d{4}-\d\d-\d\d.*|\d{1,2}-\d{1,3}|[a-z_]*(?:password|passwd|pwd)[a-z_]*)$`)
	commitOrUUID = lazy(`^(?:[a-f0-9]{40}|(?i:[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}))$`)
)

// isPlaceholder reports whether a value only marks the place of a credential.
func isPlaceholder(value string) bool { return placeholder().MatchString(value) }

// isReference reports whether a value says where a credential comes from.
func isReference(value string, quoted bool) bool {
	return path().MatchString(value) || !quoted && isWordy(value) && expression().MatchString(value)
}

func isTerm(value string) bool { return len(value) <= 40 && term().MatchString(value) }

func isCommitOrUUID(value string) bool { return commitOrUUID().MatchString(value) }

// isPassword judges what follows a cue. A plain word passes only if the syntax
// has stated that it is the value.
func isPassword(value string, stated bool) bool {
	if isTerm(value) || strings.ContainsFunc(value, isWide) && !hasDigit(value) {
		return false
	}
	if strings.Contains(value, " ") {
		return stated && value == strings.TrimSpace(value) && !message().MatchString(value)
	}
	return stated || hasDigit(value) || strings.ContainsAny(value, "!@#$%^&*+") || len(value) >= 10 && !isWordy(value)
}

// message is text about a password, as in {"password": "must not be empty"}.
var message = lazy(`(?i)password|\b(?:must|should|cannot|required|enter|invalid|too|is)\b|^[+,)]`)

// isToken judges what follows a cue for something generated.
func isToken(value string, setting bool) bool {
	if strings.ContainsFunc(value, isWide) || strings.Contains(value, " ") || !strings.ContainsFunc(value, unicode.IsLetter) {
		return false
	}
	return (setting || hasDigit(value) || len(value) >= 16 && !isWordy(value)) && !isTerm(value)
}

// isRandom reports whether a word looks generated even without a cue.
func isRandom(value string) bool {
	return hasDigit(value) && value != strings.ToLower(value) && value != strings.ToUpper(value) &&
		!strings.ContainsAny(strings.TrimRight(value, "="), "([{<:,=") && !isWordy(value) && !isTerm(value) && !recordID().MatchString(value)
}

// recordID is how APIs name their objects, as in req_011CSHoEeqs5C35K2UUqR7Fy.
var recordID = lazy(`^(?:req|msg|toolu|call|cus|chatcmpl)[_-]`)

// isWordy reports whether a value is mostly made of words, as names in code are.
func isWordy(value string) bool {
	inWords, total, parts := 0, 0, 0
	for start := 0; start < len(value); {
		end := partEnd(value, start)
		if isAlnum(value[start]) {
			total, parts = total+end-start, parts+1
		}
		if end-start >= 3 && strings.ContainsAny(value[start:end], "aeiouyAEIOUY") {
			inWords += end - start
		}
		start = end
	}
	const longestWord = 16
	return 2*inWords > total && total >= 3*parts && total <= longestWord*parts && !isHex(value)
}

// partEnd cuts "getHTTPPort2" into get, HTTP, Port and 2.
func partEnd(value string, start int) int {
	run := func(from int, is func(byte) bool) int {
		for from < len(value) && is(value[from]) {
			from++
		}
		return from
	}
	if !isLetter(value[start]) {
		return max(start+1, run(start, isDigit))
	}
	end := run(start, isUpper)
	switch {
	case end-start <= 1:
		return run(end, isLower)
	case end < len(value) && isLower(value[end]):
		return end - 1
	}
	return end
}

// entropy is Shannon's, in bits per byte.
func entropy(value string) float64 {
	var counts [256]int
	for i := range len(value) {
		counts[value[i]]++
	}
	bits := 0.0
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(value))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

func isHex(value string) bool    { return strings.Trim(value, "0123456789abcdef-") == "" }
func hasDigit(value string) bool { return strings.ContainsAny(value, "0123456789") }
func isWide(r rune) bool         { return r >= 0x80 }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return isUpper(c) || isLower(c) }
func isAlnum(c byte) bool        { return isLetter(c) || isDigit(c) }
