package store

import (
	"time"

	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// AddUsage counts a model's work for a project, on the local day.
func (s *Store) AddUsage(project string, u memory.Usage) error {
	_, err := s.writer().NewQuery(`
		INSERT INTO model_usage (id, day, project, calls, input_tokens, output_tokens, cost)
		VALUES ({:day} || '/' || {:project}, {:day}, {:project}, {:calls}, {:input}, {:output}, {:cost})
		ON CONFLICT (id) DO UPDATE SET calls = calls + excluded.calls, cost = cost + excluded.cost,
			input_tokens = input_tokens + excluded.input_tokens, output_tokens = output_tokens + excluded.output_tokens`).
		Bind(dbx.Params{"day": s.today(), "project": project, "calls": u.Calls, "input": u.InputTokens, "output": u.OutputTokens, "cost": u.Cost}).
		Execute()
	return err
}

// Usage returns a model's work for one project, or for all for "".
func (s *Store) Usage(project string) (memory.Usage, error) { return s.sumUsage(ofProject(project)) }

// UsageToday returns a model's work since local midnight.
func (s *Store) UsageToday() (memory.Usage, error) { return s.sumUsage(dbx.HashExp{"day": s.today()}) }

func (s *Store) sumUsage(where dbx.Expression) (memory.Usage, error) {
	var u memory.Usage
	query := s.reader().Select("coalesce(sum(calls), 0)", "coalesce(sum(input_tokens), 0)", "coalesce(sum(output_tokens), 0)", "total(cost)")
	err := query.From("model_usage").Where(where).Row(&u.Calls, &u.InputTokens, &u.OutputTokens, &u.Cost)
	return u, err
}

func (s *Store) today() string { return s.Now().Local().Format(time.DateOnly) }
