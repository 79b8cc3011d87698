package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// Base is what a remote and this store last agreed on about one memory. It
// holds digests, never text.
type Base struct {
	Share, Memory string
	Blob          string // git's id of its file
	TheirText     string // of the text in that file
	OurText       string // of the same text as stored here, which redaction may have changed
	Evidence      string // of the quotation and the fix's status as stored here
	Standing      string // the file's state and references
	Version       string // the latest version here that is known to need no sending
}

type baseRow struct {
	ID string
	Base
}

func (baseRow) TableName() string { return "bases" }

func (r baseRow) record() Base { return r.Base }

// Bases returns a share's bases, by memory.
func (s *Store) Bases(share string) (map[string]Base, error) {
	all, err := selectAll[baseRow](s.reader().Select().From("bases").Where(dbx.HashExp{"share": share}))
	bases := make(map[string]Base, len(all))
	for _, b := range all {
		bases[b.Memory] = b
	}
	return bases, err
}

// BaseIn returns a memory's base in a project's share of a remote, or a blank one.
func (s *Store) BaseIn(remote, project, id string) (Base, error) {
	shared := dbx.NewExp("share IN (SELECT id FROM shares WHERE remote = {:remote} AND project = {:project})",
		dbx.Params{"remote": remote, "project": project})
	return selectOne[baseRow](s.reader().Select().From("bases").Where(dbx.HashExp{"memory": id}).AndWhere(shared), nil)
}

// SaveBase stores a new or changed base.
func (s *Store) SaveBase(b Base) error {
	id := b.Share + "/" + b.Memory
	return s.put(id, &baseRow{id, b})
}

// EverShared reports whether one of the memories has been in a remote.
func (s *Store) EverShared(ids []string) (bool, error) {
	n, err := s.count("bases", in("memory", ids))
	return n > 0, err
}

// ClearBases drops a share's bases.
func (s *Store) ClearBases(share string) error { return s.delete("bases", dbx.HashExp{"share": share}) }

// ChangedSinceBase returns the memories of a share's project that have a newer
// version than their base. If asked, it adds those that have no base in the
// remote and are not forgotten.
func (s *Store) ChangedSinceBase(share Share, andNew bool) ([]memory.Memory, error) {
	changed := dbx.NewExp(`coalesce(
		(SELECT bases.version != memories.version FROM bases WHERE bases.id = {:share} || '/' || memories.id),
		{:new} AND state != 'forgotten' AND NOT EXISTS (
			SELECT 1 FROM bases JOIN shares ON shares.id = bases.share
			WHERE bases.memory = memories.id AND shares.remote = {:remote} AND shares.project = memories.project))`,
		dbx.Params{"share": share.ID, "remote": share.Remote, "new": andNew})
	return selectAll[memoryRow](s.selectMemories().Where(dbx.HashExp{"project": share.Project}).AndWhere(changed).OrderBy("updated DESC"))
}

// GoneSinceBase returns the ids of a share's memories that are now in another
// project, or erased, which is what the map's values tell.
func (s *Store) GoneSinceBase(share Share) (map[string]bool, error) {
	var rows []struct {
		Memory string
		Erased bool
	}
	err := s.reader().NewQuery(`
		SELECT memory, tombstones.id IS NOT NULL AS erased FROM bases
		LEFT JOIN tombstones ON tombstones.id = bases.memory
		LEFT JOIN memories ON memories.id = bases.memory
		WHERE share = {:share} AND (tombstones.id IS NOT NULL OR memories.project != {:project})`).
		Bind(dbx.Params{"share": share.ID, "project": share.Project}).All(&rows)
	gone := map[string]bool{}
	for _, row := range rows {
		gone[row.Memory] = row.Erased
	}
	return gone, err
}

// Conflicts returns the active memories that sync set aside from one that is active too.
func (s *Store) Conflicts(project string) ([]memory.Memory, error) {
	// A plus sign keeps SQLite off that column's indexes, and so on the small one of conflicts.
	open := dbx.NewExp(`conflicts_with != '' AND +state = 'active' AND {:project} IN ('', +project) AND EXISTS (
		SELECT 1 FROM memories AS other
		WHERE other.id = memories.conflicts_with AND other.state = 'active' AND other.project = memories.project)`,
		dbx.Params{"project": project})
	return selectAll[memoryRow](s.selectMemories().Where(open).OrderBy("updated DESC"))
}
