package eval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jiyi/core"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// A lab is a data folder with the real store and model.
type lab struct {
	*core.Core
	tb  testing.TB
	dir string
}

func newLab(tb testing.TB, name string) lab {
	tb.Helper()
	dir := filepath.Join(cmp.Or(*keep, tb.TempDir()), name)
	check(tb, os.MkdirAll(dir, 0o700))
	tb.Setenv("JIYI_CACHE", testkit.ModelCache(tb))
	for _, variable := range []string{"HOME", "JIYI_HOME", "CLAUDE_CONFIG_DIR"} {
		tb.Setenv(variable, dir)
	}
	tb.Setenv("PATH", "")
	c, err := core.Open(dir, slog.New(slog.NewTextHandler(tb.Output(), nil)))
	check(tb, err)
	tb.Cleanup(func() { check(tb, c.Close()) })
	return lab{c, tb, dir}
}

// folder returns a project's folder.
func (l lab) folder(project string) string {
	if project == memory.Global {
		return project
	}
	folder := filepath.Join(l.dir, "projects", project)
	check(l.tb, os.MkdirAll(folder, 0o700))
	return folder
}

func (l lab) store(memories []record) {
	type line struct {
		Ref     string `json:"ref"`
		Body    string `json:"body"`
		Created string `json:"created,omitempty"`
	}
	lines := map[string][]byte{}
	for _, m := range memories {
		encoded, err := json.Marshal(line{m.ID, m.Text, m.Time})
		check(l.tb, err)
		lines[m.Project] = append(append(lines[m.Project], encoded...), '\n')
	}
	for project, content := range lines {
		imported, err := l.ImportLines(l.tb.Context(), memory.Import{Project: l.folder(project)}, bytes.NewReader(content))
		if check(l.tb, err); imported.Refused+imported.Skipped > 0 {
			l.tb.Fatal(imported.Omissions)
		}
	}
}

// An outcome is what came of one query. Memories go by the set's ids.
type outcome struct {
	query     record
	found     []string           // by search, the best first
	byMeaning []string           // the same with keywords left out, if asked for
	given     []string           // at the default settings
	offered   []memory.Candidate // at strictness 0, if asked for
}

// run puts each query to search and to injection, with the model or without.
func (l lab) run(queries []record, model bool) []outcome {
	name := "off"
	if model {
		name = cmp.Or(*modelName, config.Default().Embeddings.Model)
	}
	check(l.tb, l.Configure(map[string]string{"embeddings.model": name}))
	flushed, err := l.Flush(l.tb.Context())
	if check(l.tb, err); flushed.Model.Ready != model || flushed.Model.Waiting > 0 {
		l.tb.Fatalf("the model is not as wanted: %+v", flushed.Model)
	}
	outcomes := make([]outcome, len(queries))
	for i, q := range queries {
		given, err := l.Context(l.tb.Context(), l.folder(q.Project), q.Text)
		check(l.tb, err)
		outcomes[i] = outcome{query: q, found: refs(l.search(q, 10)), given: refs(given.Memories)}
		if *report {
			l.lookCloser(&outcomes[i], model)
		}
	}
	return outcomes
}

func (l lab) lookCloser(o *outcome, model bool) {
	lax := l.DefaultTuning()
	lax.Strictness = 0
	trial, err := l.TryPrompt(l.tb.Context(), l.folder(o.query.Project), o.query.Text, lax)
	check(l.tb, err)
	o.offered = trial.Given.Memories
	if model && len(o.query.Relevant) > 0 {
		all := l.search(o.query, 1000)
		slices.SortStableFunc(all, func(a, b memory.Candidate) int { return cmp.Compare(b.Meaning, a.Meaning) })
		o.byMeaning = refs(all[:min(len(all), 10)])
	}
}

func (l lab) search(q record, limit int) []memory.Candidate {
	found, err := l.Search(l.tb.Context(), memory.Query{Text: q.Text, Filter: memory.Filter{Project: l.folder(q.Project), State: memory.Active, Limit: limit}})
	check(l.tb, err)
	return found
}

func refs(candidates []memory.Candidate) []string {
	ids := make([]string, len(candidates))
	for i, c := range candidates {
		ids[i] = c.Ref
	}
	return ids
}
