package store

import (
	"cmp"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

type injectionRow struct {
	memory.Injection
	Items     types.JSONArray[memory.Injected]
	Inherited types.JSONArray[string]
	Created   types.DateTime
}

func (injectionRow) TableName() string { return "injections" }

func (r injectionRow) record() memory.Injection {
	i := r.Injection
	i.Items, i.Inherited, i.Created = r.Items, list(r.Inherited), r.Created.Time()
	return i
}

// SaveInjection logs an injection, with its prompt redacted.
func (s *Store) SaveInjection(i memory.Injection) error {
	i.ID = cmp.Or(i.ID, memory.NewID())
	i.Prompt = redact.Text(i.Prompt)
	return s.put(i.ID, &injectionRow{i, i.Items, i.Inherited, date(stamp(i.Created, s.Now()))})
}

// Injections returns the logged injections that match, the latest first.
func (s *Store) Injections(f memory.InjectionFilter) ([]memory.Injection, error) {
	query := s.reader().Select().From("injections").Where(ofProject(f.Project))
	if f.Session != "" {
		query.AndWhere(dbx.HashExp{"session": f.Session})
	}
	if f.Trigger != "" {
		query.AndWhere(dbx.HashExp{"trigger": f.Trigger})
	}
	if f.Memory != "" {
		query.AndWhere(dbx.NewExp("instr(items, {:memory})", dbx.Params{"memory": f.Memory}))
	}
	return selectAll[injectionRow](page(query.OrderBy("created DESC", "rowid DESC"), f.Limit, 0))
}

// ContextInjections returns the injections that shaped a session's context: all
// but those of prompts that were given nothing. The oldest comes first.
func (s *Store) ContextInjections(session string) ([]memory.Injection, error) {
	query := s.reader().Select("id", "trigger", "items", "inherited", "tokens", "created").From("injections").
		Where(dbx.HashExp{"session": session}).
		AndWhere(dbx.Or(dbx.NewExp("tokens > 0"), dbx.Not(dbx.HashExp{"trigger": memory.OnPrompt})))
	return selectAll[injectionRow](query.OrderBy("created", "rowid"))
}

// PruneInjections drops what was logged before a time.
func (s *Store) PruneInjections(before time.Time) error {
	return s.delete("injections", dbx.NewExp("created < {:before}", dbx.Params{"before": date(before)}))
}

// GivenMemories returns the ids of the memories that the injection log names in a
// project, or in any for the global one.
func (s *Store) GivenMemories(project string) ([]string, error) {
	if project == memory.Global {
		project = ""
	}
	var ids []string
	query := s.reader().Select("(item.value ->> 'memory') AS given").Distinct(true).From("injections", "json_each(items) AS item")
	err := query.Where(ofProject(project)).Column(&ids)
	return ids, err
}
