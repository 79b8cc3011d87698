package store

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// keptAutomaticVersions bounds the history of a memory that a distiller
// rewrites at every turn. Versions by anyone else are all kept.
const keptAutomaticVersions = 10

type versionRow struct {
	ID, Memory, Parent string
	Writer             memory.Origin
	Created            types.DateTime
	Snapshot           types.JSONRaw

	decoded memory.Memory
}

func (versionRow) TableName() string { return "versions" }

// PostScan is called by dbx on each row that it has read.
func (r *versionRow) PostScan() error { return json.Unmarshal(r.Snapshot, &r.decoded) }

func (r versionRow) record() memory.Version {
	return memory.Version{ID: r.ID, Parent: r.Parent, By: r.Writer, Created: r.Created.Time(), Memory: r.decoded}
}

// Versions returns a memory's versions, the latest first.
func (s *Store) Versions(id string) ([]memory.Version, error) {
	return selectAll[versionRow](s.reader().Select().From("versions").Where(dbx.HashExp{"memory": id}).OrderBy("rowid DESC"))
}

// LastChanges returns when each of a project's memories got its present version, by id.
func (s *Store) LastChanges(project string) (map[string]time.Time, error) {
	var rows []struct {
		ID      string
		Created types.DateTime
	}
	err := s.reader().Select("memories.id", "versions.created").From("memories").
		InnerJoin("versions", dbx.NewExp("versions.id = memories.version")).Where(dbx.HashExp{"memories.project": project}).All(&rows)
	changes := make(map[string]time.Time, len(rows))
	for _, row := range rows {
		changes[row.ID] = row.Created.Time()
	}
	return changes, err
}

// BackdateVersion sets a version's time, if that makes it earlier.
func (s *Store) BackdateVersion(id string, created time.Time) error {
	later := dbx.NewExp("id = {:id} AND created > {:created}", dbx.Params{"id": id, "created": date(created)})
	_, err := s.writer().Update("versions", dbx.Params{"created": date(created)}, later).Execute()
	return err
}

// AnyBy reports whether one of the versions is a writer's.
func AnyBy(versions []memory.Version, writer memory.Origin) bool {
	return slices.ContainsFunc(versions, func(v memory.Version) bool { return v.By == writer })
}

// addVersion records m as the successor of the stored memory, unless they are the
// same version, and returns the id of m's version.
func (s *Store) addVersion(stored, m memory.Memory, by memory.Origin) (string, error) {
	if sameVersion(stored, m) {
		return stored.Version, nil
	}
	m.Version = memory.NewID()
	snapshot, err := json.Marshal(m)
	if err != nil {
		return "", err
	}
	row := &versionRow{ID: m.Version, Memory: m.ID, Parent: stored.Version, Writer: by, Created: date(s.Now()), Snapshot: snapshot}
	if err := s.writer().Model(row).Insert(); err != nil || stored.Version == "" {
		return m.Version, err
	}
	return m.Version, s.delete("versions", dbx.NewExp(`id IN (
		SELECT id FROM versions WHERE memory = {:memory} AND writer = {:rules}
		ORDER BY rowid DESC LIMIT -1 OFFSET {:kept})`,
		dbx.Params{"memory": m.ID, "rules": memory.ByRules, "kept": keptAutomaticVersions}))
}

// sameVersion ignores sources, times and the review mark.
func sameVersion(a, b memory.Memory) bool {
	sameStatus := a.State == b.State && a.Pinned == b.Pinned && a.FixStatus == b.FixStatus
	sameLinks := a.Project == b.Project && a.SupersededBy == b.SupersededBy && a.ConflictsWith == b.ConflictsWith
	return a.Kind == b.Kind && sameText(a, b) && sameStatus && sameLinks
}

func sameText(a, b memory.Memory) bool {
	sameLists := slices.Equal(a.Keywords, b.Keywords) && slices.Equal(a.Files, b.Files)
	return a.Title == b.Title && a.Body == b.Body && a.Quote == b.Quote && sameLists
}
