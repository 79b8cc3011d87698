package segment

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func texts(text string) []string {
	var texts []string
	for _, term := range Terms(text) {
		texts = append(texts, term.Text)
	}
	return texts
}

func TestATextHasEveryTermOfWhatShouldFindIt(t *testing.T) {
	for text, queries := range map[string][]string{
		"接口必须保证幂等性":                      {"幂等", "幂等性", "接口"},
		"資料庫連線逾時":                        {"连线", "资料"},
		"装依赖用pnpm就行":                     {"pnpm", "PNPM", "ｐｎｐｍ", "依赖"},
		"getUserById is slow":            {"user", "getUserById", "get_user_by_id"},
		"raise MAX_RETRY_COUNT":          {"retry", "maxRetryCount", "retries"},
		"see lru_v2.go:14":               {"lru_v2.go", "lru_v2", "lru"},
		"ported from c++ to C#":          {"C++", "c#", "porting"},
		"the HTTPServer of the café":     {"http", "server", "cafe", "cafe\u0301"},
		"connections were being dropped": {"connection", "drop"},
	} {
		for _, query := range queries {
			for _, term := range texts(query) {
				if !slices.Contains(texts(text), term) {
					t.Errorf("%q of %q is not among %q", term, query, texts(text))
				}
			}
		}
	}
}

func TestLanguagesWithSimilarNamesStayApart(t *testing.T) {
	if got := texts("c c++ c#"); !slices.Equal(got, []string{"c", "c++", "c#"}) {
		t.Errorf("got %q", got)
	}
}

func TestSubjectsOutweighRoutineWordsAndThoseGrammar(t *testing.T) {
	for _, words := range [][]string{{"deadlock", "commit", "the"}, {"缓存", "继续", "怎么"}} {
		if subject, routine, grammar := Terms(words[0])[0], Terms(words[1])[0], Terms(words[2])[0]; subject.Weight <= routine.Weight || routine.Weight <= grammar.Weight {
			t.Errorf("got %v, %v, %v", subject, routine, grammar)
		}
	}
}

func TestATermHasItsOffsets(t *testing.T) {
	const text = "１、資料庫 Retries"
	for term, want := range map[string]string{"1": "１", "资料": "資料", "retri": "Retries"} {
		terms := Terms(text)
		if found := terms[slices.Index(texts(text), term)]; text[found.Start:found.End] != want {
			t.Errorf("%q is at %q, want %q", term, text[found.Start:found.End], want)
		}
	}
}

func FuzzTerms(f *testing.F) {
	for _, seed := range []string{`foo"bar OR (NEAR*`, "a\xff库\u0301_-.b", "㍿ ｶﾞ 한글 𠮷 ½ ℃", "__init__.py c++#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, term := range Terms(text) {
			odd := strings.ContainsFunc(term.Text, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })
			if odd || term.Text == "" || term.Start >= term.End || term.End > len(text) || term.Weight <= 0 || term.Weight > 1 {
				t.Errorf("%q gives %+v", text, term)
			}
		}
	})
}

func BenchmarkTerms(b *testing.B) {
	text := strings.Repeat("订单列表接口很慢，因为 getOrderItems 在循环里逐条查询 products. ", 100)
	Preload()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Terms(text)
	}
}
