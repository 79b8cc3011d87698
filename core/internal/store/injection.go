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

// CountSessionsPrompting counts a project's sessions, other than one, with a logged
// prompt of at most maxLength characters that holds all the words, in any case.
func (s *Store) CountSessionsPrompting(project, except string, words []string, maxLength int) (n int, err error) {
	query := s.reader().Select("count(DISTINCT session)").From("injections").
		Where(dbx.HashExp{"project": project, "trigger": memory.OnPrompt}).
		AndWhere(dbx.NewExp("session != {:except} AND length(prompt) <= {:length}", dbx.Params{"except": except, "length": maxLength}))
	err = query.AndWhere(dbx.Like("prompt", words...)).Row(&n)
	return n, err
}

// ContextInjections returns the injections that shaped the context of a session, or of
// one of its subagents: all but those of prompts that were given nothing. The oldest comes first.
func (s *Store) ContextInjections(session, subagent string) ([]memory.Injection, error) {
	query := s.reader().Select("id", "trigger", "items", "inherited", "tokens", "created").From("injections").
		Where(dbx.HashExp{"session": session, "subagent_id": subagent}).
		AndWhere(dbx.Or(dbx.NewExp("tokens > 0"), dbx.Not(dbx.HashExp{"trigger": memory.OnPrompt})))
	return selectAll[injectionRow](query.OrderBy("created", "rowid"))
}

// PruneInjections drops the injections and matches that were logged before a time.
// An injection that has a rating stays.
func (s *Store) PruneInjections(before time.Time) error {
	old := dbx.NewExp("created < {:before}", dbx.Params{"before": date(before)})
	if err := s.delete("matches", old); err != nil {
		return err
	}
	return s.delete("injections", dbx.And(old, dbx.NewExp("id NOT IN (SELECT injection FROM feedback)")))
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
