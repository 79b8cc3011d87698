package phrase

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/longbridgeapp/opencc"

	"jiyi/internal/testkit"
)

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"One. Two!\nThree? Four":          "One.|Two!|Three?|Four",
		"好的。改 main.go！行吗?可以":              "好的。|改 main.go！|行吗?|可以",
		"Run `a. b` e.g. with v1.2. Done": "Run `a. b` e.g. with v1.2.|Done",
		"It said \"No. Stop.\" twice":     "It said \"No. Stop.\" twice",
	} {
		var got []string
		for _, s := range Sentences(text) {
			got = append(got, s.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("Sentences(%q) = %q", text, got)
		}
	}
}

func TestCues(t *testing.T) {
	for _, test := range []struct{ cue, text, want string }{
		{"always", "We ALWAYS do", "ALWAYS"},
		{"use", "because users", ""},
		{"^always", "ok so please always test", "always"},
		{"^always", "it always fails", ""},
		{"^以后", "好的 那以後再說", "以後"},
		{"吗$", "可以吗？", "吗"},
		{"吗$", "吗啡", ""},
		{"每次…都要", "每次提交都要测", "每次提交都要"},
		{"每次…都要", "每次都慢，都要等", ""},
		{"crash*", "it crashed", "crashed"},
		{"i *ed", "I also added it", "I also added"},
		{"i *ed", "I think it failed", ""},
		{"never", "print `never` or “never”", ""},
		{"we | we decided", "We decided", "We decided"},
	} {
		p := Of(test.text)
		if start, end, _ := p.Find(NewCues(test.cue)); p.Text[start:end] != test.want {
			t.Errorf("%q in %q: found %q, want %q", test.cue, test.text, p.Text[start:end], test.want)
		}
	}
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"From now on, use tabs instead of spaces": "!spac tab",
		"以後不要用 npm，用 C++":                         "!npm c++",
		"從 MySQL 遷到 TiDB":                         "!mysql tidb 到 迁",
	} {
		if got := strings.Join(TermsOf(text), " "); got != want {
			t.Errorf("TermsOf(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	got := Names("Set `timeout` and maxAge in src/app.ts, e.g. for E0502.")
	if want := []string{"timeout", "maxAge", "src/app.ts", "E0502"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryCueIsFoundInTraditionalCharacters(t *testing.T) {
	converter, err := opencc.New("s2tw")
	if err != nil {
		t.Fatal(err)
	}
	lists := testkit.Glob(t, "../distill/rules/cues*.go")
	for _, path := range append(lists, "words.go") {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, cue := range strings.FieldsFunc(string(source), func(r rune) bool { return !isHan(r) }) {
			if traditional, err := converter.Convert(cue); err != nil || fold(traditional) != cue {
				t.Errorf("%s is written %s, which folds to %s (%v)", cue, traditional, fold(traditional), err)
			}
		}
	}
}
