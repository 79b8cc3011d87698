package redact

import (
	_ "embed"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed gitleaks/gitleaks.toml
var gitleaksRules []byte

// providerRule matches the keys of one provider. Its exported fields are those of gitleaks' rules.
type providerRule struct {
	ID         string
	Regex      string
	Keywords   []string
	Entropy    float64
	Path       string
	Allowlists []struct{ Regexes []string }

	pattern, allowed func() *regexp.Regexp
}

// extraRules match keys that gitleaks lacks, or knows only at one exact length.
func extraRules() []*providerRule {
	return []*providerRule{
		{ID: "sk-keys-of-model-providers", Keywords: []string{"sk-"}, Regex: `\b(sk-(?:[a-z0-9]+-){0,3}[\w-]*[A-Za-z0-9]{16}[\w-]*|sk-(?:ant|proj)-[\w-]{20,})`},
		{ID: "prefixed-keys", Keywords: []string{"gsk_", "xai-", "tvly-", "nvapi-", "sgp_", "hf_", "whsec_", "sbp_", "gocspx-", "r8_"}, Regex: `\b((?:gsk_|xai-|tvly-|nvapi-|sgp_|hf_|whsec_|sbp_|GOCSPX-|r8_)[\w-]*[A-Za-z0-9]{20}[\w-]*)`, Entropy: 3.5},
		{ID: "github", Keywords: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, Regex: `((?:gh[pousr]_[A-Za-z0-9]{20}|github_pat_[A-Za-z0-9]{20})\w*)`, Entropy: 3},
		{ID: "cloud-access-keys", Keywords: []string{"akia", "ltai", "akid", "aklt"}, Regex: `\b(AKIA[A-Z0-9]{16}|LTAI[A-Za-z0-9]{12,30}|AKID[A-Za-z0-9]{28,40}|AKLT[\w-]{20,60})\b`, Entropy: 3},
		{ID: "baidu-qianfan", Keywords: []string{"altak"}, Regex: `((?:bce-v3/)?ALTAK-?[A-Za-z0-9]{16,}(?:/[a-f0-9]{32,})?)`},
		{ID: "zhipu", Keywords: strings.Fields("0. 1. 2. 3. 4. 5. 6. 7. 8. 9. a. b. c. d. e. f."), Regex: `\b([a-f0-9]{32}\.[A-Za-z0-9]{16})\b`},
		{ID: "modelscope", Keywords: []string{"ms-"}, Regex: `(?:^|[^\w/-])(ms-[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b`},
		{ID: "serverchan", Keywords: []string{"sct"}, Regex: `\b(SCT\d{3,}[A-Za-z0-9]{20,})`},
		{ID: "dingtalk-signing", Keywords: []string{"sec"}, Regex: `\b(SEC[a-f0-9]{64})\b`},
		{ID: "telegram-bot", Keywords: []string{":aa"}, Regex: `(\d{8,10}:AA[\w-]{32,})`},
	}
}

// disabledRules are the rules of gitleaks that this package replaces with its own,
// and Sourcegraph's, which matches commit hashes.
var disabledRules = []string{
	"generic-api-key", "hashicorp-tf-password", "private-key", "curl-auth-header", "curl-auth-user", "sourcegraph-access-token",
}

var providerRules = sync.OnceValue(func() keywordIndex[*providerRule] {
	var file struct{ Rules []*providerRule }
	if err := toml.Unmarshal(gitleaksRules, &file); err != nil {
		panic(fmt.Errorf("embedded gitleaks rules: %w", err))
	}
	rules := slices.DeleteFunc(file.Rules, func(r *providerRule) bool {
		return r.Path != "" || slices.Contains(disabledRules, r.ID) // a rule with a path applies only to files
	})
	rules = append(rules, extraRules()...)
	adaptToProse := strings.NewReplacer(
		`[\w.-]{0,50}?`, ``, // the start of a variable's name, which only costs time
		`(?:[\x60'"\s;]|\\[nr]|$)`, `(?:\W|$)`, // in a sentence, any punctuation ends a key
	)
	for _, rule := range rules {
		allowed := []string{`^$`}
		for _, list := range rule.Allowlists {
			allowed = append(allowed, list.Regexes...)
		}
		rule.pattern = lazyRegexp(adaptToProse.Replace(rule.Regex))
		rule.allowed = lazyRegexp(strings.Join(allowed, "|"))
	}
	return newKeywordIndex(rules, func(r *providerRule) []string { return r.Keywords })
})

// findByProvider applies the providers' rules. To save time it looks only around
// long words, since every key is one.
func findByProvider(text string, lower []byte) []span {
	const lookBack = 60 // room for the provider's name before the key
	var found []span
	var tried []*providerRule
	for word := range longWords(text) {
		window := span{max(0, word.start-lookBack), word.end}
		tried = tried[:0]
		providerRules().forEachMatch(lower[window.start:window.end], func(rule *providerRule, _ span) {
			if !slices.Contains(tried, rule) {
				tried = append(tried, rule)
				found = append(found, rule.find(text, window, word)...)
			}
		})
	}
	return found
}

func (r *providerRule) find(text string, window, word span) []span {
	var found []span
	for _, match := range r.pattern().FindAllStringSubmatchIndex(window.in(text), -1) {
		key := firstGroup(match, window.start)
		name := text[window.start+match[0] : key.start]
		if key.end <= word.start || !r.accepts(key.in(text), name) {
			continue
		}
		for key.end < word.end && isAlnum(text[key.end]) {
			key.end++
		}
		found = append(found, key)
	}
	return found
}

var keyName = lazyRegexp(`(?i)key|token|secret`)

// accepts reports whether a match is a real key. name is the matched text before the key.
func (r *providerRule) accepts(key, name string) bool {
	switch {
	case entropy(key) < max(r.Entropy, 2), r.allowed().MatchString(key):
		return false
	case isCommitOrUUID(key):
		return keyName().MatchString(name)
	}
	return name == "" || hasDigit(key) || !isMadeOfWords(key)
}

// longWords yields the runs of key characters that are long enough to hold a key.
func longWords(text string) iter.Seq[span] {
	const minLength, minLengthWithoutDigit, maxLength = 16, 28, 8 << 10
	return func(yield func(span) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && end-start < maxLength && isKeyByte(text[end]) {
				end++
			}
			word := text[start:end]
			long := len(word) >= minLengthWithoutDigit || len(word) >= minLength && hasDigit(word)
			if long && !yield(span{start, end}) {
				return
			}
			start = end
		}
	}
}

func isKeyByte(c byte) bool {
	return isAlnum(c) || c < 0x80 && strings.IndexByte("_-+/=.~:%|@", c) >= 0
}
