package store

import (
	"encoding/json"
	"iter"

	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// AddMemory is SaveMemory without its look-ups, for a transaction that has made
// them for many memories at once: m is valid, its id is unused, and its project exists.
func (s *Store) AddMemory(m memory.Memory, by memory.Origin) (memory.Memory, error) {
	m = s.withDefaults(m, by)
	m.Version = memory.NewID()
	snapshot, err := json.Marshal(m)
	if err != nil {
		return m, err
	}
	version := &versionRow{ID: m.Version, Memory: m.ID, Writer: by, Created: date(s.Now()), Snapshot: snapshot}
	if err := s.writer().Model(version).Insert(); err != nil {
		return m, err
	}
	row := &memoryRow{m, m.Keywords, m.Files, m.Sources, date(m.Created), date(m.Updated)}
	return row.record(), s.writer().Model(row).Exclude("ProjectName").Insert()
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
