package recall

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Index ranks memories by the share of a query's words that they hold. It is a
// plain scan, and gives way to the hybrid index.
type Index struct{ store *store.Store }

// Query is what to rank, and for what.
type Query struct {
	Projects []string
	Text     string
	State    memory.State // any, if empty
	Limit    int
	Tuning   memory.Tuning
	Now      time.Time
}

func NewIndex(s *store.Store, _ *slog.Logger) *Index { return &Index{s} }
func (ix *Index) Run(context.Context)                {}
func (ix *Index) Wake()                              {}
func (ix *Index) UseModel(_, _ string)               {}
func (ix *Index) Flush(context.Context) error        { return nil }
func (ix *Index) Scrub(context.Context) error        { return nil }

func (ix *Index) RankExchanges(context.Context, Query) ([]memory.Exchange, error) { return nil, nil }

func (ix *Index) Rank(_ context.Context, q Query) ([]memory.Candidate, error) {
	var ranking []memory.Candidate
	words := strings.Fields(strings.ToLower(q.Text))
	for _, project := range q.Projects {
		memories, err := ix.store.Memories(memory.Filter{Project: project, State: q.State})
		if err != nil {
			return nil, err
		}
		for _, m := range memories {
			text := strings.ToLower(m.Text())
			matched := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !strings.Contains(text, w) })
			if share := float64(len(matched)) / float64(len(words)); len(matched) > 0 {
				ranking = append(ranking, memory.Candidate{Memory: m, Evidence: memory.Evidence{Keyword: share, Relevance: share, Score: share, Matched: matched}})
			}
		}
	}
	slices.SortStableFunc(ranking, func(a, b memory.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return ranking[:min(len(ranking), q.Limit)], nil
}

const longestPrompt = 8000

// ends returns the beginning and the end of a text that is over n bytes.
func ends(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n/2]+"\n"+text[len(text)-n/2:], "")
}
