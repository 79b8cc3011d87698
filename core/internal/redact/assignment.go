package redact

import "strings"

// assignment is a cue word and the value that follows it.
type assignment struct {
	text     string
	word     span
	value    value
	pair     bool // joined as in <add key="Password" value="x"/>
	operator bool // joined by a sign, as in password=x
	verb     bool // joined by words, as in "the password is x"
}

// assignedSecret returns the value that follows a cue, if it is a credential.
func assignedSecret(text string, word span, kind cue) (span, bool) {
	const maxConnectorBytes = 64
	match := connector().FindStringSubmatchIndex(text[word.end:min(len(text), word.end+maxConnectorBytes)])
	a := assignment{
		text:     text,
		word:     word,
		value:    valueAt(text, word.end+match[1]),
		pair:     match[2] >= 0,
		operator: match[2] >= 0 || match[4] >= 0,
		verb:     match[6] >= 0,
	}
	value := a.value.in(text)
	touchesCue := a.value.start == word.end && !isChinese(word.in(text))
	if len(value) < minValueBytes || touchesCue || a.isPipe() {
		return span{}, false
	}
	var secret bool
	switch kind {
	case passwordCue:
		secret = a.holdsPassword()
	case secretCue:
		secret = a.holdsToken()
	case keyCue:
		secret = a.holdsKey()
	}
	if !secret || isPlaceholder(value) || isReference(value, a.value.quoted) {
		return span{}, false
	}
	return a.value.fullSpan(text), true
}

func (a assignment) holdsPassword() bool {
	value, explicit := a.value.in(a.text), a.isExplicit()
	likely := a.isConnected() || explicit || len(value) >= 6 && hasDigit(value)
	return likely && isPassword(value, explicit)
}

func (a assignment) holdsToken() bool {
	value := a.value.in(a.text)
	// Hexadecimal is usually a hash, except at the length that many providers' keys have.
	looksGenerated := !isMadeOfWords(value) && !isHex(value) || len(value) == 32
	likely := a.isConnected() || a.isFlag() || looksGenerated
	return len(value) >= 8 && likely && isToken(value, a.isSetting())
}

// holdsKey tells a credential from the key of a map or a cache.
func (a assignment) holdsKey() bool {
	value := a.value.in(a.text)
	if len(value) < 16 || !isToken(value, false) {
		return false
	}
	isLabel := isMadeOfWords(value) || isCommitOrUUID(value) || strings.Count(value, "-") > 3
	return a.isConnected() && !isLabel || isRandom(value)
}

// isPipe tells a shell's "$PASSWORD | sudo" from the next cell of a table.
func (a assignment) isPipe() bool {
	before := a.text[max(0, a.word.start-40):a.word.start]
	name := before[strings.LastIndexByte(before, ' ')+1:]
	return strings.Contains(name, "$") && strings.Contains(a.text[a.word.end:a.value.start], "|")
}

func (a assignment) isConnected() bool { return a.operator || a.verb }

// isExplicit reports whether the syntax leaves no doubt that the value is the password,
// so that even a plain word counts.
func (a assignment) isExplicit() bool {
	if a.value.quoted && (a.isConnected() || a.text[a.word.end] == ' ') {
		return true
	}
	if a.pair && strings.HasPrefix(a.text[a.value.end:], "</") {
		return true
	}
	assigns := a.operator || a.verb && isChinese(a.word.in(a.text))
	return assigns && a.value.endsLine(a.text) || a.isFlag()
}

// isSetting reports whether this is a line of a config file, such as TOKEN: x or token=x.
// There a bare word is the value itself, where in code it would be a variable.
func (a assignment) isSetting() bool {
	if a.pair {
		return true
	}
	if !a.operator || !a.value.endsLine(a.text) {
		return false
	}
	before := a.text[:a.value.start]
	upperCase := isUpper(a.word.in(a.text)[1])
	return upperCase || strings.HasSuffix(before, "=") && !strings.HasSuffix(before, " =")
}

// isFlag reports whether the cue ends an option such as --db-password.
func (a assignment) isFlag() bool {
	before := a.text[max(0, a.word.start-20):a.word.start]
	option := before[strings.LastIndexByte(before, ' ')+1:]
	return strings.HasPrefix(option, "--") && !strings.HasSuffix(option, "no-")
}
