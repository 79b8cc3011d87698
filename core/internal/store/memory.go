package store

import (
	"cmp"
	"strings"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

type memoryRow struct {
	memory.Memory
	Keywords, Files, Sources types.JSONArray[string]
	Created, Updated         types.DateTime
}

func (memoryRow) TableName() string { return "memories" }

func (r memoryRow) record() memory.Memory {
	m := r.Memory
	m.Keywords, m.Files, m.Sources = list(r.Keywords), list(r.Files), list(r.Sources)
	m.Created, m.Updated = r.Created.Time(), r.Updated.Time()
	return m
}

func (s *Store) selectMemories() *dbx.SelectQuery {
	const projectName = "(SELECT name FROM projects WHERE projects.id = memories.project) AS project_name"
	return s.reader().Select("memories.*", projectName).From("memories")
}

func noMemory(id string) error {
	return memory.Errorf(memory.NotFound, "No memory has the id %q. `jiyi list` shows the ids.", id)
}

// Memory returns the memory with that id.
func (s *Store) Memory(id string) (memory.Memory, error) {
	return selectOne[memoryRow](s.selectMemories().Where(dbx.HashExp{"id": id}), noMemory(id))
}

// MemoryByPrefix returns the one memory whose id starts with prefix.
func (s *Store) MemoryByPrefix(prefix string) (memory.Memory, error) {
	return selectByPrefix[memoryRow](s.selectMemories(), strings.ToLower(prefix), func(m memory.Memory) string { return m.ID }, noMemory(prefix))
}

// MemoryByBody returns the project's active memory with exactly this body, or
// else a forgotten one.
func (s *Store) MemoryByBody(project, body string) (memory.Memory, error) {
	query := s.selectMemories().Where(dbx.HashExp{"project": project, "body": body}).
		AndWhere(dbx.In("state", memory.Active, memory.Forgotten))
	return selectOne[memoryRow](query.OrderBy("state"), noMemory(""))
}

// MemoriesByID returns those of the memories that exist, in no set order.
func (s *Store) MemoriesByID(ids []string) ([]memory.Memory, error) {
	return selectAll[memoryRow](s.selectMemories().Where(in("id", ids)))
}

// SaveMemory redacts and stores a new or changed memory, and returns it as stored.
// Empty fields get defaults, and a change to more than its sources, times or review
// mark adds a version. The id of an erased memory is a Conflict, and so is a write by
// an extractor or an agent while capture is off.
func (s *Store) SaveMemory(m memory.Memory, by memory.Origin) (saved memory.Memory, err error) {
	m = s.withDefaults(m, by)
	if err := m.Validate(); err != nil {
		return saved, err
	}
	err = s.Transact(func(tx *Store) error {
		if err := tx.refuseErased(m.ID); err != nil {
			return err
		}
		if writesFromSessions(by) {
			if err := tx.RequireCapture(m.Project); err != nil {
				return err
			}
		}
		stored, err := tx.Memory(m.ID)
		if err != nil && memory.CodeOf(err) != memory.NotFound {
			return err
		}
		if !sameText(stored, m) { // pinning or archiving never changes what a memory says
			m = redact.Memory(m)
		}
		if err := m.Validate(); err != nil { // redaction can make a text longer
			return err
		}
		if m.ProjectName, err = tx.projectName(m.Project); err != nil {
			return err
		}
		if m.SessionCount, err = tx.countSessions(m); err != nil {
			return err
		}
		if m.Version, err = tx.addVersion(stored, m, by); err != nil {
			return err
		}
		row := &memoryRow{m, m.Keywords, m.Files, m.Sources, date(m.Created), date(m.Updated)}
		saved = row.record()
		return tx.put(m.ID, row, "ProjectName")
	})
	return saved, err
}

func (s *Store) withDefaults(m memory.Memory, by memory.Origin) memory.Memory {
	m.ID = cmp.Or(m.ID, memory.NewID())
	m.Kind = cmp.Or(m.Kind, memory.Note)
	m.Title = cmp.Or(strings.Join(strings.Fields(m.Title), " "), memory.TitleOf(m.Body))
	m.Origin = cmp.Or(m.Origin, by)
	m.State = cmp.Or(m.State, memory.Active)
	m.Created = stamp(m.Created, stamp(m.Updated, s.Now()))
	m.Updated = stamp(m.Updated, m.Created)
	return m
}
