package eval

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
)

// A group picks out some of the queries.
type group struct {
	name  string
	holds func(q record) bool
}

var (
	answerable   = group{"answerable", func(q record) bool { return len(q.Relevant) > 0 }}
	sameLanguage = group{"same-language", func(q record) bool { return q.Kind == "zh-to-zh" || q.Kind == "en-to-en" }}

	everydayPrompt = ofKind("none-real-prompt")
	otherProject   = ofKind("none-other-project")
)

func ofKind(kind string) group { return group{kind, func(q record) bool { return q.Kind == kind }} }

// A measure says whether an outcome is a success.
type measure struct {
	name    string
	success func(o outcome) bool
}

var (
	hitAt5       = measure{"hit@5", func(o outcome) bool { return o.answeredBy(o.found, 5) }}
	meaningAt5   = measure{"hit@5", func(o outcome) bool { return o.answeredBy(o.byMeaning, 5) }}
	rightGiven   = measure{"right", func(o outcome) bool { return o.answeredBy(o.given, len(o.given)) }}
	nothingGiven = measure{"silent", func(o outcome) bool { return len(o.given) == 0 }}
)

func (o outcome) answeredBy(ids []string, top int) bool {
	return slices.ContainsFunc(ids[:min(len(ids), top)], func(id string) bool { return slices.Contains(o.query.Relevant, id) })
}

// rate returns the share of successes in a group, and the group's size.
func (m measure) rate(outcomes []outcome, g group) (rate float64, n int) {
	for _, o := range outcomes {
		if g.holds(o.query) {
			if n++; m.success(o) {
				rate++
			}
		}
	}
	return rate / float64(n), n
}

func (m measure) cell(outcomes []outcome, g group) string {
	rate, _ := m.rate(outcomes, g)
	return fmt.Sprintf("%.3f", rate)
}

// groupsOf returns all answerable queries, each kind of them, and each kind of the rest.
func groupsOf(queries []record) (withAnswer, without []group) {
	withAnswer = []group{answerable}
	queries = slices.SortedFunc(slices.Values(queries), func(a, b record) int { return strings.Compare(a.Kind, b.Kind) })
	for _, q := range slices.CompactFunc(queries, func(a, b record) bool { return a.Kind == b.Kind }) {
		if answerable.holds(q) {
			withAnswer = append(withAnswer, ofKind(q.Kind))
		} else {
			without = append(without, ofKind(q.Kind))
		}
	}
	return withAnswer, without
}

// result is a set's outcomes without the model and with it.
type result struct {
	set
	keywords, hybrid []outcome
}

func (r result) print() {
	fmt.Printf("\n== %s: %d memories\n", r.name, len(r.memories))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	row := func(cells ...string) { fmt.Fprintln(table, strings.Join(cells, "\t")) }
	size := func(g group) string { _, n := hitAt5.rate(r.hybrid, g); return fmt.Sprint(n) }

	withAnswer, without := groupsOf(r.queries)
	row("queries", "n", "hit@5: keyword", "vector", "hybrid", "right given: keyword", "hybrid")
	for _, g := range withAnswer {
		row(g.name, size(g), hitAt5.cell(r.keywords, g), meaningAt5.cell(r.hybrid, g), hitAt5.cell(r.hybrid, g),
			rightGiven.cell(r.keywords, g), rightGiven.cell(r.hybrid, g))
	}
	row()
	row("queries", "n", "silent: keyword", "hybrid")
	for _, g := range without {
		row(g.name, size(g), nothingGiven.cell(r.keywords, g), nothingGiven.cell(r.hybrid, g))
	}
	row()
	row("strictness", "keyword: right given", "wrong per prompt", "hybrid: right given", "wrong per prompt")
	for strictness := 10; strictness < 100; strictness += 10 {
		row(slices.Concat([]string{fmt.Sprint(strictness)}, curvePoint(r.keywords, strictness), curvePoint(r.hybrid, strictness))...)
	}
}

// curvePoint returns the share of answerable queries that get their answer at a
// strictness, and how many other memories any query gets on average.
func curvePoint(outcomes []outcome, strictness int) []string {
	var wrong float64
	outcomes = slices.Clone(outcomes)
	for i, o := range outcomes {
		outcomes[i].given = nil
		for _, c := range o.offered {
			if c.Score > float64(strictness)/100 {
				if outcomes[i].given = append(outcomes[i].given, c.Ref); !slices.Contains(o.query.Relevant, c.Ref) {
					wrong++
				}
			}
		}
	}
	return []string{rightGiven.cell(outcomes, answerable), fmt.Sprintf("%.2f", wrong/float64(len(outcomes)))}
}
