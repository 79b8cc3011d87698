package compare

import (
	"os"
	"slices"
	"strings"
	"testing"
)

type labelledPair struct{ label, older, newer string }

func readPairs(t *testing.T, path string) []labelledPair {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var pairs []labelledPair
	label := ""
	for line := range strings.Lines(string(data)) {
		line = strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n")
		if strings.HasPrefix(line, "[") {
			label = strings.Trim(line, "[]")
		} else if older, newer, found := strings.Cut(line, " | "); found && !strings.HasPrefix(line, "#") {
			pairs = append(pairs, labelledPair{label, older, newer})
		}
	}
	return pairs
}

// With -v this prints the figures in docs/measurements.md, and each pair that was missed.
func TestLabelledPairs(t *testing.T) {
	pairs := readPairs(t, "testdata/pairs.txt")
	for _, c := range []struct {
		label     string
		want      []Relation // for at least minRecall of the pairs
		minRecall float64
		never     []Relation
	}{
		{"duplicate", []Relation{Same}, 0.75, []Relation{Contradicts, Replaces}},
		{"replacement", []Relation{Replaces}, 0.9, []Relation{Unrelated, Related, Similar, Differs, Same}},
		{"reversal", []Relation{Contradicts}, 1, nil},
		{"look-alike", nil, 0, []Relation{Contradicts, Replaces, Same}},
		{"unrelated", []Relation{Unrelated, Related}, 1, nil},
	} {
		all, found, counts := 0, 0, map[Relation]int{}
		for _, p := range pairs {
			if p.label != c.label {
				continue
			}
			got := Compare(Of(p.older), Of(p.newer))
			all++
			counts[got]++
			switch {
			case slices.Contains(c.never, got):
				t.Errorf("%s taken as %d: %q | %q", p.label, got, p.older, p.newer)
			case slices.Contains(c.want, got):
				found++
			case c.want != nil:
				t.Logf("%s taken as %d: %q | %q", p.label, got, p.older, p.newer)
			}
		}
		t.Logf("%-11s %d pairs: %d sure, %d held back, %d only proposed",
			c.label, all, counts[Same]+counts[Replaces], counts[Contradicts], counts[Similar]+counts[Differs])
		if all == 0 || float64(found) < c.minRecall*float64(all) {
			t.Errorf("%s: found %d of %d, want %.2f", c.label, found, all, c.minRecall)
		}
	}
}

func TestSameText(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"Deploy on  Monday.", " Deploy on\nMonday", true},
		{"先备份再删除。", "先备份再删除", true},
		{"run git add .", "run git add", false},
		{"run it with -v", "run it with -V", false},
		{"the key is a b", "the key is ab", false},
	} {
		if got := SameText(c.a, c.b); got != c.want {
			t.Errorf("SameText(%q, %q) = %v", c.a, c.b, got)
		}
	}
}

func TestDeparts(t *testing.T) {
	const long = " after the nightly export has finished and the checksums of all archives were compared"
	for _, c := range []struct {
		text, from string
		want       bool
	}{
		{"Keep 7 backups" + long, "Keep 14 backups" + long, true},
		{"Valkey is flushed" + long, "Redis is flushed" + long, true},
		{"Don't restart the worker" + long, "Restart the worker" + long, true},
		{"Restart the worker" + long, "Never restart the worker" + long, true},
		{"Then Billing calls Orders", "Then Orders calls Billing", true},
		{"先删除再备份", "先备份再删除", true},
		{"Retry if status != 503" + long, "Retry if status == 503" + long, true},
		{"缓存不用 Redis", "We use Redis for caching", true},
		{"缓存用 Redis", "We use Redis for caching", false},
		{"We cache in Redis", "Redis 7 is our cache, as it is fast", false},
	} {
		if got := Of(c.text).Departs(Of(c.from)); got != c.want {
			t.Errorf("%q departs from %q: %v", c.text, c.from, got)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("We use Redis", "把 Redis 换成 `Valkey`，不用 \xff 了")
	f.Add("from to", "replaced with — İ swapped for")
	f.Add("数据库端口是 5432 秒", "because, 端口改成 6543 了; going back to !x")
	f.Fuzz(func(t *testing.T, a, b string) {
		Compare(Of(a), Of(b))
		Of(a).Subject(Of(b))
		if c := Of(b); len(c.Terms()) > 0 && (Compare(c, c) != Same || c.Departs(c)) {
			t.Errorf("%q differs from itself", b)
		}
	})
}
