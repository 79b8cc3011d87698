package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// cue is a kind of word that suggests that a credential follows.
type cue int

const (
	passwordCue cue = iota // the value is chosen by a person, and may be a plain word
	secretCue              // the value is usually generated
	keyCue                 // the value is often no credential, such as the key of a map
)

var cueWords = map[cue]string{
	passwordCue: "password passwd passphrase passcode pwd pass psk 密码 密碼 口令 授权码 授權碼",
	secretCue:   "secret token credential bearer 密钥 秘钥 私钥 密鑰 金鑰 私鑰 令牌 凭证 憑證 凭据",
	keyCue:      "key auth authorization sig signature sk sessionid",
}

var cues = sync.OnceValue(func() keywordIndex[cue] {
	return newKeywordIndex([]cue{passwordCue, secretCue, keyCue}, func(c cue) []string { return strings.Fields(cueWords[c]) })
})

var (
	// connector matches the text between a cue and its value: the rest of a name, then the
	// syntax of a name and value pair (group 1), an operator such as = (group 2), words
	// such as "is" (group 3), or only spaces.
	connector = lazyRegexp(`^(?:s|[_-]?(?i:key(?:_base)?|value|prod|dev|test|live|\d{1,2})\b)?[\\"'\x60*\]]{0,3}` +
		`(?:(,?\s+\\?"?(?i:value)\\?"?[ \t]*[=:]|,\\?"(?i:value)\\?":|</(?:key|name)>\s*<(?:string|value)>)` +
		`|[ \t]*(:=|=>|[:=：＝|]|>)(?:\*\*)?` +
		`|((?: (?:for|of|on) [\w .@-]{1,30}?)?(?: is(?: now| set to)?| was| to):? | ?[就也都还還应應该該已经經我先现現在被改换換设設置重更新统統一默认認暂暫时時的值]{0,6}?(?:是|为|為|成|用)了?[:：]?)` +
		`|[ \t]?)[ \t]*`)
)

var (
	// secretKeyPrefixes are the words before "key" that make it a credential, as in api_key.
	secretKeyPrefixes = []string{
		"api", "access", "secret", "private", "app", "account", "master", "license",
		"auth", "encryption", "signing", "client", "subscription",
	}
	// harmlessPrefixes are the words before a cue that rule out a credential, as in page_token.
	harmlessPrefixes = []string{
		"public", "pub", "primary", "foreign", "cache", "sort", "partition", "idempotency", "page", "next", "max", "host",
	}
)

// endsWithAny reports whether text ends with one of the words, ignoring case and
// one separator at its end.
func endsWithAny(text string, words []string) bool {
	if n := len(text); n > 0 && strings.IndexByte(" _-", text[n-1]) >= 0 {
		text = text[:n-1]
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.EqualFold(word, text[max(0, len(text)-len(word)):])
	})
}

// findByCue finds the credentials that are assigned to a cue word, or stand near one.
func findByCue(text string, lower []byte) []span {
	const maxDistance = 60 // between a cue and a random word that is not assigned to it
	var found []span
	// No part of the text is examined twice, which keeps the time linear.
	lastValueEnd := 0
	searchedUpTo := map[cue]int{}
	cues().forEachMatch(lower, func(kind cue, word span) {
		if word.end <= lastValueEnd || !isSeparateWord(text, word, kind) {
			return
		}
		if kind != passwordCue && endsWithAny(text[:word.start], harmlessPrefixes) {
			return
		}
		if kind == keyCue && endsWithAny(text[:word.start], secretKeyPrefixes) {
			kind = secretCue
		}
		if value, ok := assignedSecret(text, word, kind); ok {
			found = append(found, value)
			lastValueEnd = value.end
			return
		}
		if kind == keyCue || strings.EqualFold(word.in(text), "pass") {
			return // too common to suspect the words nearby
		}
		around := span{max(searchedUpTo[kind], word.start-maxDistance), min(len(text), word.end+maxDistance)}
		found = append(found, findRandomWords(text, around, kind)...)
		searchedUpTo[kind] = around.end
	})
	return found
}

// isSeparateWord reports whether a cue is a word or a part of a name, as in DB_PASS
// and apiKey, and not a piece of another word, as in "bypass" and "keyboard".
func isSeparateWord(text string, word span, kind cue) bool {
	name, before, after := word.in(text), text[:word.start], text[word.end:]
	if isChinese(name) {
		return true
	}
	if continuesWord(name, strings.TrimPrefix(after, "s")) {
		return false
	}
	joined := false // to the letters before it, with no change of case between them
	if before != "" {
		last := before[len(before)-1]
		joined = isUpper(last) || isLower(last) && isLower(name[0])
	}
	if strings.EqualFold(name, "pass") {
		return strings.HasSuffix(before, "require") || !joined && isPassAName(before, after)
	}
	// A long cue is not part of another word by chance.
	return !joined || len(name) > 4 || kind == passwordCue || endsWithAny(before, secretKeyPrefixes)
}

// continuesWord reports whether the text after a cue is more of the same word. A
// following "key", as in secretkey, does not count.
func continuesWord(name, after string) bool {
	if after == "" || strings.ToLower(after[:min(3, len(after))]) == "key" {
		return false
	}
	return isLower(after[0]) || isUpper(after[0]) && isUpper(name[1])
}

// isChinese reports whether a cue word is one of the Chinese ones.
func isChinese(cueWord string) bool { return cueWord[0] >= utf8.RuneSelf }

// isPassAName reports whether "pass" names a password, as in DB_PASS and pass=, unlike
// in "tests pass", "--- PASS: TestX" and nginx's proxy_pass.
func isPassAName(before, after string) bool {
	if strings.HasSuffix(before, "proxy_") || strings.HasSuffix(before, "cgi_") {
		return false
	}
	around := before[max(0, len(before)-8):] + "pass" + after[:min(1, len(after))]
	return passAsName().MatchString(around)
}

var passAsName = lazyRegexp(`(?:(?:_|--)pass.?|pass[="]|(?:^|[^\w-] |[^ ])pass:)$`)

// startsWord reports whether a word that could be a key starts at pos.
func startsWord(text string, pos int) bool {
	if !isAlnum(text[pos]) {
		return false
	}
	return pos == 0 || !isKeyByte(text[pos-1]) || text[pos-1] == ':' || text[pos-1] == '='
}

// findRandomWords finds generated words around a cue, as in "用 Xk92mfQ7zz 当密码".
func findRandomWords(text string, around span, kind cue) []span {
	minLength := 16
	if kind == passwordCue {
		minLength = 8
	}
	var found []span
	for pos := around.start; pos < around.end; pos++ {
		if !startsWord(text, pos) {
			continue
		}
		v := valueAt(text, pos)
		value := v.in(text)
		if len(value) < minLength || v.truncated {
			continue
		}
		if isRandom(value) && !isReference(value, false) {
			found = append(found, v.span)
			pos = v.end
		}
	}
	return found
}
