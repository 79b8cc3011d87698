package redact

import (
	"slices"
	"strings"
	"sync"
)

// cue is a kind of word that announces a credential.
type cue int

const (
	passwordCue cue = iota // what follows is made up by people, and may be a plain word
	secretCue              // what follows is usually generated
	keyCue                 // a bare "key", which is more often a map's than a lock's
)

var cueWords = map[cue]string{
	passwordCue: "password passwd passphrase passcode pwd pass psk 密码 密碼 口令 授权码 授權碼",
	secretCue:   "secret token credential bearer 密钥 秘钥 私钥 密鑰 金鑰 私鑰 令牌 凭证 憑證 凭据",
	keyCue:      "key auth authorization sig signature sk sessionid",
}

var cues = sync.OnceValue(func() index[cue] {
	return newIndex([]cue{passwordCue, secretCue, keyCue}, func(c cue) []string { return strings.Fields(cueWords[c]) })
})

var (
	// link is what joins a cue to its value: the rest of a name, then a sign
	// (group 1), words (group 2) or blanks.
	link = lazy(`^(?:s|[_-]?(?i:key(?:_base)?|value|prod|dev|test|live|\d{1,2})\b)?[\\"'\x60*\]]{0,3}` +
		`(?:[ \t]*(:=|=>|[:=：＝|]|>|"\s+value=)(?:\*\*)?` +
		`|((?: (?:for|of|on) [\w .@-]{1,30}?)?(?: is(?: now| set to)?| was| to):? | ?[就也都还還应應该該已经經我先现現在被改换換设設置重更新统統一默认認暂暫时時的值]{0,6}?(?:是|为|為|成|用)了?[:：]?)` +
		`|[ \t]?)[ \t]*`)
)

var (
	// lockKey starts a name in which "key" means a credential.
	lockKey = []string{"api", "access", "secret", "private", "app", "account", "master", "license", "auth", "encryption", "signing", "client", "subscription"}
	// harmless starts a name whose value is no credential.
	harmless = []string{"public", "pub", "primary", "foreign", "cache", "sort", "partition", "idempotency", "page", "next", "max", "host"}
)

func endsInOneOf(text string, words []string) bool {
	if n := len(text); n > 0 && strings.IndexByte(" _-", text[n-1]) >= 0 {
		text = text[:n-1]
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, text[max(0, len(text)-len(word)):]) })
}

func byCue(text string, lower []byte) []span {
	var found []span
	judged, searched := 0, [keyCue]int{} // how far values, and words near each kind of cue, have been read
	cues().each(lower, func(kind cue, word span) {
		if word.end <= judged || !standsOut(text, word, kind) {
			return
		}
		if kind != passwordCue && endsInOneOf(text[:word.start], harmless) {
			return
		}
		if kind == keyCue && endsInOneOf(text[:word.start], lockKey) {
			kind = secretCue
		}
		if value, ok := assigned(text, word, kind); ok {
			found, judged = append(found, value), value.end
		} else if kind != keyCue && !strings.EqualFold(word.in(text), "pass") {
			const reach = 60
			around := span{max(searched[kind], word.start-reach), min(len(text), word.end+reach)}
			found, searched[kind] = append(found, randomWords(text, around, kind)...), around.end
		}
	})
	return found
}

// standsOut tells DB_PASS and apiKey from "bypass" and "keyboard".
func standsOut(text string, word span, kind cue) bool {
	name, after := word.in(text), strings.TrimPrefix(text[word.end:], "s")
	if name[0] >= 0x80 {
		return true
	}
	if after != "" && (isLower(after[0]) || isUpper(after[0]) && isUpper(name[1])) && !strings.HasPrefix(strings.ToLower(after[:min(3, len(after))]), "key") {
		return false
	}
	before := text[:word.start]
	joined := before != "" && isLetter(before[len(before)-1]) && (isLower(name[0]) || isUpper(before[len(before)-1]))
	if strings.EqualFold(name, "pass") {
		return strings.HasSuffix(before, "require") || !joined && isPassAName(before, text[word.end:])
	}
	return !joined || len(name) > 4 || kind == passwordCue || endsInOneOf(before, lockKey)
}

// isPassAName tells DB_PASS and pass= from "tests pass" and "--- PASS: TestX".
func isPassAName(before, after string) bool {
	return passAsName().MatchString(before[max(0, len(before)-8):]+"pass"+after[:min(1, len(after))]) &&
		!strings.HasSuffix(before, "proxy_") && !strings.HasSuffix(before, "cgi_")
}

var passAsName = lazy(`(?:(?:_|--)pass.?|pass[="]|(?:^|[^\w-] |[^ ])pass:)$`)

// assigned returns the value that is given to a cue, if it is a credential.
func assigned(text string, word span, kind cue) (span, bool) {
	const longestLink = 64
	match := link().FindStringSubmatchIndex(text[word.end:min(len(text), word.end+longestLink)])
	sign, spoken := match[2] >= 0, match[4] >= 0
	linked := sign || spoken
	v := valueAt(text, word.end+match[1])
	value, name := v.in(text), word.in(text)
	if len(value) < 4 || name[0] < 0x80 && v.start == word.end {
		return span{}, false
	}
	// A setting, unlike code or prose, takes a bare word for its value.
	setting := sign && (isUpper(name[1]) || text[v.start-1] == '=' && text[v.start-2] != ' ') && v.endsLine(text)
	var secret bool
	switch kind {
	case passwordCue:
		stated := v.quoted && (linked || text[word.end] == ' ') || setting || (sign || spoken && name[0] >= 0x80) && v.endsLine(text) || isFlag(text, word)
		secret = (linked || stated || len(value) >= 6 && hasDigit(value)) && isPassword(value, stated)
	case secretCue:
		secret = len(value) >= 8 && (linked || isFlag(text, word) || !isWordy(value) && !isHex(value) || len(value) == 32) && isToken(value, setting)
	case keyCue:
		secret = isKey(value, linked)
	}
	if !secret || isPlaceholder(value) || isReference(value, v.quoted) {
		return span{}, false
	}
	return v.whole(text), true
}

// isKey tells a credential from the key of a map or a cache.
func isKey(value string, linked bool) bool {
	label := isWordy(value) || isCommitOrUUID(value) || strings.Count(value, "-") > 3
	return len(value) >= 16 && isToken(value, false) && (linked && !label || isRandom(value))
}

// isFlag reports whether the cue ends an option such as --db-password.
func isFlag(text string, word span) bool {
	before := text[max(0, word.start-20):word.start]
	return strings.HasPrefix(before[strings.LastIndexByte(before, ' ')+1:], "--") && !strings.HasSuffix(before, "no-")
}

// randomWords finds generated words around a cue, as in "用 Xk92mfQ7zz 当密码".
func randomWords(text string, around span, kind cue) []span {
	shortest := 16
	if kind == passwordCue {
		shortest = 8
	}
	var found []span
	for at := around.start; at < around.end; at++ {
		if !isAlnum(text[at]) || at > 0 && isKeyByte(text[at-1]) && text[at-1] != ':' && text[at-1] != '=' {
			continue
		}
		v := valueAt(text, at)
		if value := v.in(text); len(value) >= shortest && !v.cut && isRandom(value) && !isReference(value, false) {
			found = append(found, v.span)
			at = v.end
		}
	}
	return found
}
