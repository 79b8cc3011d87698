package redact

import (
	"math"
	"strings"
	"unicode"
)

var (
	placeholder = lazyRegexp(`^(?:\$[{(].*|\$[A-Z_][A-Z_\d]*|\$[A-Za-z_:]+|\$\d|%[A-Za-z_]+%?|[<{\[].*[>}\]]|[<{\[][<{\[A-Za-z_ -]*|[-*xX.•…_#]+|.*(?:\*\*\*|\.\.\.|…|[xX]{5}|\[REDACTED|\[private).*|(?i:your[_-].*)|[A-Z]+(?:_[A-Z]+)+)$`)
	path        = lazyRegexp(`^(?:(?:~|\.{1,2}|/[a-z.]+|/Users|[A-Za-z]:)[/\\].*|[a-z]+://.*|[\w./-]+\.(?:[a-z]{1,4}|p12)(?::\d+)*|[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+)$`)
	expression  = lazyRegexp(`^(?:[-=>:].*|[&*!]?[A-Za-z_][\w.:?]*(?:[(\[<{][A-Za-z_.,()\[\]<>]*\d?|\([\w.]+[,()].*)|[&*!]?[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,3})+|[&*][A-Za-z_]+)$`)
	// technicalTerm matches words that follow "password" or "token" in code, and in talk about one.
	technicalTerm = lazyRegexp(`^(?i:true|false|null|none|nil|undefined|empty|blank|str|string|text|bytes|bool|boolean|number|varchar|char|required|optional|hidden|invalid|incorrect|wrong|missing|expired|unset|hash|hashed|plain|plaintext|input|field|value|reset|await|self|this|error|failed|denied|enabled|disabled|write|read|prompt|[bs]crypt|argon2\w*|pbkdf2\w*|(?:sha|md|aes|rsa|sm|hs|rs|es|utf|base|oauth|ed|int|uint)-?\d{1,5}(?:-[a-z]+)?|scram-sha-\d+|v?\d+(?:\.\d+)+|\d{4}-\d\d-\d\d.*|\d{1,2}-\d{1,3}|[a-z_]*(?:password|passwd|pwd)[a-z_]*)$`)
	commitOrUUID  = lazyRegexp(`^(?:[a-f0-9]{40}|(?i:[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}))$`)
)

// isPlaceholder reports whether a value is a stand-in, such as $TOKEN or <your-key>.
func isPlaceholder(value string) bool { return placeholder().MatchString(value) }

// isReference reports whether a value is a path, an address or an expression, which
// only says where a credential comes from.
func isReference(value string, quoted bool) bool {
	if path().MatchString(value) {
		return true
	}
	return !quoted && isMadeOfWords(value) && expression().MatchString(value)
}

func isTechnicalTerm(value string) bool {
	return len(value) <= 40 && technicalTerm().MatchString(value)
}

func isCommitOrUUID(value string) bool { return commitOrUUID().MatchString(value) }

// isPassword reports whether the value after a password cue could be a password. A plain
// word counts only if it is assigned explicitly.
func isPassword(value string, explicit bool) bool {
	isChineseProse := strings.ContainsFunc(value, isNonASCII) && !hasDigit(value)
	if isTechnicalTerm(value) || isChineseProse {
		return false
	}
	if strings.Contains(value, " ") {
		return explicit && value == strings.TrimSpace(value) && !validationMessage().MatchString(value)
	}
	if explicit || hasDigit(value) || strings.ContainsAny(value, "!@#$%^&*+") {
		return true
	}
	return len(value) >= 10 && !isMadeOfWords(value)
}

// validationMessage matches text about a password, as in {"password": "must not be empty"}.
var validationMessage = lazyRegexp(`(?i)password|\b(?:must|should|cannot|required|enter|invalid|too|is)\b|^[+,)]`)

// isToken reports whether the value after a cue could be a generated credential.
func isToken(value string, inSetting bool) bool {
	if strings.ContainsFunc(value, isNonASCII) || strings.Contains(value, " ") {
		return false
	}
	if !strings.ContainsFunc(value, unicode.IsLetter) {
		return false
	}
	looksGenerated := hasDigit(value) || len(value) >= 16 && !isMadeOfWords(value)
	return (inSetting || looksGenerated) && !isTechnicalTerm(value)
}

// isRandom reports whether a word looks generated even without a cue.
func isRandom(value string) bool {
	mixedCase := value != strings.ToLower(value) && value != strings.ToUpper(value)
	isCode := strings.ContainsAny(strings.TrimRight(value, "="), "([{<:,=")
	if !hasDigit(value) || !mixedCase || isCode {
		return false
	}
	return !isMadeOfWords(value) && !isTechnicalTerm(value) && !recordID().MatchString(value)
}

// recordID matches the ids that APIs give to objects, such as req_011CSHoEeqs5C35K2UUqR7Fy.
var recordID = lazyRegexp(`^(?:req|msg|toolu|call|cus|chatcmpl)[_-]`)

// isMadeOfWords reports whether a value is mostly made of words, as names in code are.
func isMadeOfWords(value string) bool {
	var inWords, total, parts int // bytes in pronounceable parts, bytes in all parts, and their number
	for start := 0; start < len(value); {
		end := partEnd(value, start)
		if isAlnum(value[start]) {
			total += end - start
			parts++
		}
		if end-start >= 3 && strings.ContainsAny(value[start:end], "aeiouyAEIOUY") {
			inWords += end - start
		}
		start = end
	}
	const minWordLength, maxWordLength = 3, 16 // on average
	wordSized := total >= minWordLength*parts && total <= maxWordLength*parts
	return 2*inWords > total && wordSized && !isHex(value)
}

// partEnd returns where the part of a name that begins at start ends. The parts of
// "getHTTPPort2" are get, HTTP, Port and 2.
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

// entropy returns the Shannon entropy in bits per byte.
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
func isNonASCII(r rune) bool     { return r >= 0x80 }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return isUpper(c) || isLower(c) }
func isAlnum(c byte) bool        { return isLetter(c) || isDigit(c) }
