package compare

import (
	"os"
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

// No pair may be wrongly merged or retired. With -v this prints the figures in
// docs/measurements.md, and each pair that was missed.
func TestLabelledPairs(t *testing.T) {
	for path, leastRecall := range map[string]float64{"testdata/pairs.txt": 0.75} {
		t.Run(path, func(t *testing.T) {
			sureOf := map[string]Relation{"duplicate": Same, "replacement": Replaces}
			all, sure, proposed := map[string]int{}, map[string]int{}, map[string]int{}
			for _, p := range readPairs(t, path) {
				got := Compare(Of(p.older), Of(p.newer))
				all[p.label]++
				switch {
				case got >= Replaces && got != sureOf[p.label]:
					t.Errorf("wrongly sure (%d) of the %s %q | %q", got, p.label, p.older, p.newer)
				case got >= Replaces:
					sure[p.label]++
				case got >= Similar:
					proposed[p.label]++
				}
				if got < sureOf[p.label] || p.label == "unrelated" && got >= Similar {
					t.Logf("%s taken as %d: %q | %q", p.label, got, p.older, p.newer)
				}
			}
			for _, label := range []string{"duplicate", "replacement", "look-alike", "unrelated"} {
				t.Logf("%-11s %d pairs: %d sure, %d proposed", label, all[label], sure[label], proposed[label])
				if recall := float64(sure[label]) / float64(all[label]); sureOf[label] != Unrelated && recall < leastRecall {
					t.Errorf("recall of %s is %.2f, want %.2f", label, recall, leastRecall)
				}
			}
		})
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
	f.Fuzz(func(t *testing.T, a, b string) {
		Compare(Of(a), Of(b))
		if c := Of(b); len(c.Terms()) > 0 && (Compare(c, c) != Same || c.Departs(c)) {
			t.Errorf("%q differs from itself", b)
		}
	})
}
