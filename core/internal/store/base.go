package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// Base is the merge base of one memory: its state when this store and a remote were
// last in sync. It holds digests, never text.
type Base struct {
	Share, Memory string
	Blob          string // git's id of the memory's file
	RemoteDigest  string `db:"their_text"` // of the text in that file
	LocalDigest   string `db:"our_text"`   // of the same text as stored here, which redaction may have changed
	Evidence      string // a digest of the quotation and the fix's status as stored here
	StateDigest   string `db:"standing"` // the file's state, and the ids that it refers to
	Version       string // the latest local version that needs no sending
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

// FindBase returns a memory's base in a project's share of a remote, or the zero value.
func (s *Store) FindBase(remote, project, id string) (Base, error) {
	ofShare := dbx.NewExp("share IN (SELECT id FROM shares WHERE remote = {:remote} AND project = {:project})",
		dbx.Params{"remote": remote, "project": project})
	return selectOne[baseRow](s.reader().Select().From("bases").Where(dbx.HashExp{"memory": id}).AndWhere(ofShare), nil)
}

// SaveBase stores a new or changed base.
func (s *Store) SaveBase(b Base) error {
	id := b.Share + "/" + b.Memory
	return s.put(id, &baseRow{id, b})
}

// EverShared reports whether one of the memories has ever been synced with a remote.
func (s *Store) EverShared(ids []string) (bool, error) {
	n, err := s.count("bases", in("memory", ids))
	return n > 0, err
}

// EarlierVersionsOfShared returns the versions of the memories that have been synced, but for their present ones.
func (s *Store) EarlierVersionsOfShared() ([]memory.Version, error) {
	earlier := dbx.NewExp("memory IN (SELECT memory FROM bases) AND id != (SELECT version FROM memories WHERE memories.id = versions.memory)")
	return selectAll[versionRow](s.reader().Select().From("versions").Where(earlier))
}

// ClearBases drops a share's bases.
func (s *Store) ClearBases(share string) error { return s.delete("bases", dbx.HashExp{"share": share}) }

// ChangedSinceBase returns the memories of a share's project that have a newer version
// than their base. With includeNew, it adds those that have never been in the remote,
// unless they are forgotten.
func (s *Store) ChangedSinceBase(share Share, includeNew bool) ([]memory.Memory, error) {
	changed := dbx.NewExp(`coalesce(
		(SELECT bases.version != memories.version FROM bases WHERE bases.id = {:share} || '/' || memories.id),
		{:new} AND state != 'forgotten' AND NOT EXISTS (
			SELECT 1 FROM bases JOIN shares ON shares.id = bases.share
			WHERE bases.memory = memories.id AND shares.remote = {:remote} AND shares.project = memories.project))`,
		dbx.Params{"share": share.ID, "remote": share.Remote, "new": includeNew})
	query := s.selectMemories().Where(dbx.HashExp{"project": share.Project}).AndWhere(changed)
	return selectAll[memoryRow](query.OrderBy("updated DESC"))
}

// GoneSinceBase returns the ids of a share's memories that were erased (true) or moved
// to another project (false).
func (s *Store) GoneSinceBase(share Share) (isErased map[string]bool, err error) {
	var rows []struct {
		Memory string
		Erased bool
	}
	err = s.reader().NewQuery(`
		SELECT memory, tombstones.id IS NOT NULL AS erased FROM bases
		LEFT JOIN tombstones ON tombstones.id = bases.memory
		LEFT JOIN memories ON memories.id = bases.memory
		WHERE share = {:share} AND (tombstones.id IS NOT NULL OR memories.project != {:project})`).
		Bind(dbx.Params{"share": share.ID, "project": share.Project}).All(&rows)
	if err != nil {
		return nil, err
	}
	isErased = map[string]bool{}
	for _, row := range rows {
		isErased[row.Memory] = row.Erased
	}
	return isErased, nil
}

// Conflicts returns the unresolved sync conflicts: each active memory that holds a local
// edit which conflicted with another memory that is still active.
func (s *Store) Conflicts(project string) ([]memory.Memory, error) {
	// A unary plus stops SQLite from using that column's indexes, so it uses the small index of conflicts.
	open := dbx.NewExp(`conflicts_with != '' AND +state = 'active' AND {:project} IN ('', +project) AND EXISTS (
		SELECT 1 FROM memories AS other
		WHERE other.id = memories.conflicts_with AND other.state = 'active' AND other.project = memories.project)`,
		dbx.Params{"project": project})
	return selectAll[memoryRow](s.selectMemories().Where(open).OrderBy("updated DESC"))
}
