package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

// Adder stores many new memories in one transaction, through statements that
// are prepared once.
type Adder struct {
	store              *Store
	memories, versions *dbx.Query
}

// NewAdder returns an Adder on a transaction, to be closed before that ends.
func (s *Store) NewAdder() *Adder {
	return &Adder{
		store:    s,
		memories: s.prepareInsert("memories", memoryColumns(memory.Memory{})),
		versions: s.prepareInsert("versions", firstVersionColumns(memory.Memory{}, "", time.Time{}, nil)),
	}
}

func (s *Store) prepareInsert(table string, columns dbx.Params) *dbx.Query {
	names := slices.Sorted(maps.Keys(columns))
	return s.writer().NewQuery(fmt.Sprintf("INSERT INTO %s (%s) VALUES ({:%s})", table, strings.Join(names, ", "), strings.Join(names, "}, {:"))).Prepare()
}

// Add is SaveMemory without its look-ups, which the caller has made for many
// memories at once: m is valid, its id is unused, and its project exists.
func (a *Adder) Add(m memory.Memory, by memory.Origin) (memory.Memory, error) {
	m = redact.Memory(a.store.withDefaults(m, by))
	m.Version = memory.NewID()
	snapshot, err := json.Marshal(m)
	if err != nil {
		return m, err
	}
	if _, err := a.versions.Bind(firstVersionColumns(m, by, a.store.Now(), snapshot)).Execute(); err != nil {
		return m, err
	}
	_, err = a.memories.Bind(memoryColumns(m)).Execute()
	return m, err
}

// Close frees the statements.
func (a *Adder) Close() error { return errors.Join(a.memories.Close(), a.versions.Close()) }

func memoryColumns(m memory.Memory) dbx.Params {
	return dbx.Params{
		"id": m.ID, "project": m.Project, "kind": m.Kind, "title": m.Title, "body": m.Body, "ref": m.Ref,
		"keywords": types.JSONArray[string](m.Keywords), "files": types.JSONArray[string](m.Files), "sources": types.JSONArray[string](m.Sources),
		"session": m.Session, "origin": m.Origin, "author": m.Author, "pinned": m.Pinned, "reviewed": m.Reviewed,
		"state": m.State, "superseded_by": m.SupersededBy, "conflicts_with": m.ConflictsWith,
		"created": date(m.Created), "updated": date(m.Updated), "version": m.Version,
		"quote": m.Quote, "fix_status": m.FixStatus, "session_count": m.SessionCount,
	}
}

func firstVersionColumns(m memory.Memory, by memory.Origin, now time.Time, snapshot types.JSONRaw) dbx.Params {
	return dbx.Params{"id": m.Version, "memory": m.ID, "writer": by, "created": date(now), "snapshot": snapshot}
}

// MemoriesByRef returns those of a project's memories that have one of the keys.
func (s *Store) MemoriesByRef(project string, refs []string) ([]memory.Memory, error) {
	return selectAll[memoryRow](s.selectMemories().Where(dbx.And(dbx.HashExp{"project": project}, in("ref", refs))))
}

// ErasedAmong returns those of the ids that were erased for good.
func (s *Store) ErasedAmong(ids []string) ([]string, error) {
	return s.ids("tombstones", in("id", ids))
}

// EachMemory yields a project's memories in every state, the oldest first. It
// holds a few at a time, and keeps no read open while the caller works.
func (s *Store) EachMemory(project string) iter.Seq2[memory.Memory, error] {
	const atOnce = 500
	return func(yield func(memory.Memory, error) bool) {
		var ids []string
		err := s.reader().Select("id").From("memories").Where(ofProject(project)).OrderBy("created", "rowid").Column(&ids)
		for ; err == nil && len(ids) > 0; ids = ids[min(atOnce, len(ids)):] {
			var some []memory.Memory
			some, err = selectAll[memoryRow](s.selectMemories().Where(in("id", ids[:min(atOnce, len(ids))])).OrderBy("created", "rowid"))
			for _, m := range some {
				if !yield(m, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(memory.Memory{}, err)
		}
	}
}
