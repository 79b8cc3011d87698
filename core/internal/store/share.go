package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
)

// Share links a project to a folder in a git remote.
type Share struct {
	ID, Project, Remote string
	Folder              string `db:"shelf"` // the folder's name; empty until the first sync
	Sends               bool   // the user has agreed to send; otherwise it only receives
	Off                 bool
	Tip                 string // the remote's commit that its bases refer to
	Synced              time.Time
}

type shareRow struct {
	Share
	Synced types.DateTime
}

func (shareRow) TableName() string { return "shares" }

func (r shareRow) record() Share {
	r.Share.Synced = r.Synced.Time()
	return r.Share
}

// Shares returns every share, sorted by remote and folder.
func (s *Store) Shares() ([]Share, error) {
	return selectAll[shareRow](s.reader().Select().From("shares").OrderBy("remote", "shelf"))
}

// SaveShare stores a new or changed share.
func (s *Store) SaveShare(share Share) error {
	return s.put(share.ID, &shareRow{share, date(share.Synced)})
}

// DeleteShare deletes a share that has never been synced, and so has no bases.
func (s *Store) DeleteShare(id string) error { return s.delete("shares", dbx.HashExp{"id": id}) }

// StopSending makes a share receive-only, and appends that edit to edits.
func (s *Store) StopSending(edits []Edit, share Share) ([]Edit, error) {
	return s.editWhere(edits, Edit{Table: "shares", Key: "id", Column: "sends", From: "1", To: "0"}, dbx.HashExp{"id": share.ID})
}

// SetShareTip records the commit that a share's bases refer to.
func (s *Store) SetShareTip(id, tip string) error {
	_, err := s.writer().Update("shares", dbx.Params{"tip": tip}, dbx.HashExp{"id": id}).Execute()
	return err
}

// MarkSynced records that a sync with a remote has succeeded.
func (s *Store) MarkSynced(remote string) error {
	_, err := s.writer().Update("shares", dbx.Params{"synced": date(s.Now())}, dbx.HashExp{"remote": remote}).Execute()
	return err
}
