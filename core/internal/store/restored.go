package store

import (
	"context"
	"slices"
)

// CopySyncStateFrom prepares a restored store, which is about to replace another, for its
// next sync. Without it, that sync would pull again every change that the restore undid.
//
// Each active memory that the replaced store had changed gets that store's base, so the
// restore counts as a local change. If the text differs, the base matches neither text,
// so the sync keeps both as a conflict. A share that the backup lacks is copied for the
// sake of its bases, and is turned off if it was sending.
func (d Dir) CopySyncStateFrom(ctx context.Context, replaced Dir) error {
	for _, dir := range []Dir{d, replaced} {
		if format, err := dir.Format(); err != nil || !slices.Contains(format, migrationPrefix+"005_sync") {
			return err
		}
	}
	db, err := d.connect()
	if err != nil {
		return err
	}
	defer db.Close()
	db.DB().SetMaxOpenConns(1) // ATTACH holds for one connection
	if _, err := db.DB().ExecContext(ctx, "ATTACH ? AS replaced", replaced.Database()); err != nil {
		return err
	}
	// The stores may have different formats, so this names only the columns that 005_sync made.
	_, err = db.DB().ExecContext(ctx, `
		INSERT OR IGNORE INTO main.shares (id, project, remote, shelf, off)
		SELECT id, project, remote, shelf, off OR sends FROM replaced.shares AS share
		WHERE project IN (SELECT id FROM main.projects) AND NOT EXISTS (
			SELECT 1 FROM main.shares WHERE remote = share.remote AND (project = share.project OR shelf = share.shelf));

		INSERT OR REPLACE INTO main.bases (id, share, memory, standing, blob, their_text, our_text)
		SELECT id, share, memory, standing, iif(same_text OR standing = 'moved' OR blob = '', blob, 'restored'),
			iif(same_text, their_text, 'restored'), iif(same_text, our_text, 'restored')
		FROM (
			SELECT base.*, (old.kind, old.title, old.body, old.keywords, old.files) = (new.kind, new.title, new.body, new.keywords, new.files) AS same_text
			FROM replaced.bases AS base
			JOIN main.memories AS old ON old.id = base.memory
			JOIN replaced.memories AS new ON new.id = base.memory
			WHERE old.state = 'active' AND old.version != new.version AND base.share IN (SELECT id FROM main.shares))`)
	return err
}
