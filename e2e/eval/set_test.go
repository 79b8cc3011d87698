package eval

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/internal/testkit"
)

// A set is memories and queries in the format of ../shared/eval.
type set struct {
	name     string
	memories []record
	queries  []record
}

// A record is a memory or a query.
type record struct {
	ID, Project, Text string
	Time              string   // of a memory
	Kind              string   // of a query
	Relevant          []string // to a query: none, if nothing should be recalled
}

func readSet(tb testing.TB, dir string) set {
	tb.Helper()
	return set{filepath.Base(dir), readRecords(tb, dir, "memories.jsonl"), readRecords(tb, dir, "queries.jsonl")}
}

// readSharedSet reads a public set, or skips the test if ../shared is not there.
func readSharedSet(tb testing.TB, name string) set {
	tb.Helper()
	return readSet(tb, testkit.Shared(tb, "eval", name))
}

func readRecords(tb testing.TB, dir, name string) (records []record) {
	tb.Helper()
	file, err := os.Open(filepath.Join(dir, name))
	check(tb, err)
	defer file.Close()
	for lines := json.NewDecoder(file); lines.More(); {
		var r record
		check(tb, lines.Decode(&r))
		records = append(records, r)
	}
	return records
}

// inFives returns the set with its projects cut into ones of five memories. A
// query goes to one that has its answer, or else to one cut from its own.
func (s set) inFives() set {
	cut := set{name: s.name + ", 5 memories"}
	counts, homes := map[string]int{}, map[string]string{}
	piece := func(project string, n int) string { return fmt.Sprintf("%s-%d", project, n) }
	for _, m := range s.memories {
		counts[m.Project]++
		m.Project = piece(m.Project, (counts[m.Project]-1)/5)
		homes[m.ID], cut.memories = m.Project, append(cut.memories, m)
	}
	for i, q := range s.queries {
		if q.Project = piece(q.Project, i%max(1, counts[q.Project]/5)); len(q.Relevant) > 0 {
			q.Project = homes[q.Relevant[0]]
		}
		cut.queries = append(cut.queries, q)
	}
	return cut
}

// surroundings are what people put around a question. None has to do with any set.
var surroundings = []string{
	"%s\n\npanic: runtime error: index out of range [7] with length 7\n\ngoroutine 41 [running]:\nmain.(*Mixer).blend(0xc0001a2000, 0x7)\n" +
		"\t/srv/audio/mixer.go:88 +0x1d4\nmain.(*Deck).play(0xc0001a2040)\n\t/srv/audio/deck.go:31 +0x65\ncreated by main.main in goroutine 1\n",
	"```python\ndef water(plants, litres):\n    for plant in sorted(plants, key=lambda p: p.thirst):\n        share = min(litres, plant.thirst)\n" +
		"        plant.pour(share)\n        litres -= share\n    return litres\n```\n%s",
	"Back from lunch, and the morning went on meetings, so I have rather lost the thread. I have a demo at four and would like this out of the way " +
		"before then. No need for a long answer.\n%s",
	"%s\n我昨天弄到很晚也没弄明白，今天下午还要给同事演示。你先别急着动手，把思路讲清楚就行，回答尽量简短一点。晚点我还有个会，可能不会马上回你。",
}

// surrounded returns the set with a trace, code or small talk around each query.
func (s set) surrounded() set {
	long := set{s.name + ", long prompts", s.memories, slices.Clone(s.queries)}
	for i, q := range long.queries {
		turn := i + i/len(surroundings) // kinds of query come in turns too
		long.queries[i].Text = strings.Replace(surroundings[turn%len(surroundings)], "%s", q.Text, 1)
	}
	return long
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
