package recall

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jiyi/core/internal/phrase"
	"jiyi/internal/clip"
)

// Request is a prompt's explicit request for another project's memory.
type Request struct {
	Project string // its id
	Topic   string // the prompt without the request
}

// Bounds on the work that one prompt can cause.
const (
	maxRequestBytes = 1000 // bytes of a line
	maxLookUps      = 60
)

var (
	// asking matches a call on memory, as opposed to talk of RAM.
	asking = phrase.Pattern(`(?i)记忆|記憶|(?:参考|參考|查|看|借鉴).*(?:经验|經驗|历史|歷史|笔记|筆記)|\bmemories\b|\bjiyi\b` +
		`|\b(?:use|using|check|see|consult|refer|look|search|load|recall|read|from|with|per|based)\b.*` +
		`(?:\bmemory\b|\b(?:notes|history|decisions) (?:of|from)\b)|\bproject(?:'s)? memory\b|\bremember (?:from|about|in|of)\b`)
	aboutRAM = phrase.Pattern(`(?i)(?:out of|shared|virtual|heap|more|less|much|in)[ -]memory|記憶體` +
		`|memory[ -](?:leak|usage|use|limit|alloc\w*|address|error|profil\w*|footprint|map\w*|consumption|corruption)s?`)

	// requestWords are left out of the topic.
	requestWords = phrase.Pattern(`(?i)(?:项目|項目|專案|\bproject)\s*[a-z]\b|请|請|参考|參考|项目|項目|專案|历史|歷史|记忆|記憶|路径|路徑|目录` +
		`|\b(?:memory|memories|projects?|path|folder|refer|consult|recall|remember|history|notes)\b`)

	pathStart = phrase.Pattern(`(?:^|[^\w/\\.~:<-]|[^A-Za-z]:|path:)((?:~|\.\.?|[A-Za-z]:)?[/\\][^\s/\\])`)
	fileLine  = phrase.Pattern(`^\S*\.\w+(?::\d|\(\d|", line)`)
)

// FindRequest finds a request such as "请参考项目 B 的历史记忆，路径是 /src/b" in a
// prompt. Since a path may hold spaces and run into the next word, projectAt is
// asked about each way to end it. It gets the path as typed, and returns the id
// of the project there, or nothing where there is none that may be read.
func FindRequest(prompt string, projectAt func(path string) string) (Request, bool) {
	if !strings.ContainsAny(prompt, `/\`) {
		return Request{}, false
	}
	lookUps := 0
	bounded := func(path string) string {
		if lookUps++; lookUps > maxLookUps {
			return ""
		}
		return projectAt(path)
	}
	lines := strings.Split(phrase.WithoutQuotations(clip.Ends(prompt, MaxPromptBytes)), "\n")
	for n, line := range lines {
		if len(line) > maxRequestBytes || !asks(line) && (n == 0 || !asks(lines[n-1])) {
			continue
		}
		if project, path := projectIn(line, bounded); project != "" {
			topic := strings.Replace(prompt, path, " ", 1)
			return Request{project, requestWords().ReplaceAllString(clip.Ends(topic, MaxPromptBytes), " ")}, true
		}
	}
	return Request{}, false
}

// asks reports whether a line's words, leaving its paths aside, call on memory.
func asks(line string) bool {
	return asking().MatchString(aboutRAM().ReplaceAllString(asciiPath().ReplaceAllString(line, " "), " "))
}

var asciiPath = phrase.Pattern(`[/\\][!-~]*`)

// projectIn returns the first project that a line names, and the path that names it.
func projectIn(line string, projectAt func(string) string) (project, path string) {
	for _, match := range pathStart().FindAllStringSubmatchIndex(line, -1) {
		rest := line[match[2]:]
		if fileLine().MatchString(rest) {
			continue
		}
		for _, candidate := range slices.Backward(pathsAtStartOf(rest)) {
			found := projectAt(candidate)
			if project != "" && found != project {
				break
			}
			if found != "" {
				project, path = found, candidate
			}
		}
		if project != "" {
			return project, path
		}
	}
	return "", ""
}

// pathsAtStartOf returns each beginning of text that could be a whole path, the shortest first.
func pathsAtStartOf(text string) []string {
	const maxPaths = 20
	if end := strings.IndexAny(text, "\"`<>|，。；：！？、“”‘’「」"); end >= 0 {
		text = text[:end]
	}
	var paths []string
	for i, r := range text + " " {
		last, _ := utf8.DecodeLastRuneInString(text[:i])
		sentenceEnds := r == '.' && (i+1 == len(text) || text[i+1] == ' ')
		wordEnds := strings.ContainsRune(" \t\r,;:!?')]）", r) || sentenceEnds ||
			unicode.Is(unicode.Han, r) && (!unicode.Is(unicode.Han, last) && last != '/' || strings.ContainsRune("的里裡中下这這那", r))
		if i > 1 && wordEnds && last != ' ' && len(paths) < maxPaths {
			paths = append(paths, strings.ReplaceAll(text[:i], `\ `, " "))
		}
	}
	return paths
}
