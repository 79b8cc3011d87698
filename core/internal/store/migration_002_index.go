package store

import (
	"github.com/pocketbase/pocketbase/core"
)

func init() { registerMigration("002_index", createIndex) }

// createIndex adds plain tables, since the index is derived from the collections.
// Triggers note each change to a record, so no writer has to know of the index.
func createIndex(app core.App) error {
	_, err := app.DB().NewQuery(`
		CREATE TABLE index_entries (
			number   INTEGER PRIMARY KEY, -- its rowid in the corpus's FTS5 table
			corpus   TEXT NOT NULL,       -- that table's name
			revision INTEGER NOT NULL,    -- grows with each change within the corpus
			id       TEXT UNIQUE,         -- of the record; NULL once that has left the corpus
			state    TEXT NOT NULL,
			length   INTEGER NOT NULL,
			model    TEXT,                -- empty while a vector is wanted, NULL where none is
			vector   BLOB
		);
		CREATE INDEX index_entries_by_revision ON index_entries (corpus, revision);
		CREATE INDEX index_entries_by_model ON index_entries (model);

		CREATE TABLE index_backlog (id TEXT NOT NULL UNIQUE, project TEXT NOT NULL);
		CREATE INDEX index_backlog_by_project ON index_backlog (project);

		CREATE TRIGGER index_new_memory AFTER INSERT ON memories BEGIN
			DELETE FROM index_backlog WHERE id = new.id;
			INSERT INTO index_backlog VALUES (new.id, new.project);
		END;
		CREATE TRIGGER index_changed_memory AFTER UPDATE ON memories
		WHEN (old.project, old.state, old.title, old.body, old.keywords, old.files)
			IS NOT (new.project, new.state, new.title, new.body, new.keywords, new.files) BEGIN
			DELETE FROM index_backlog WHERE id = new.id;
			INSERT INTO index_backlog VALUES (new.id, new.project);
			UPDATE index_entries SET model = '', vector = NULL
				WHERE id = new.id AND (old.title, old.body) IS NOT (new.title, new.body);
		END;
		CREATE TRIGGER index_deleted_memory AFTER DELETE ON memories BEGIN
			DELETE FROM index_backlog WHERE id = old.id;
			INSERT INTO index_backlog VALUES (old.id, old.project);
			UPDATE index_entries SET model = '', vector = NULL WHERE id = old.id;
		END;

		CREATE TRIGGER index_new_exchange AFTER INSERT ON exchanges BEGIN
			DELETE FROM index_backlog WHERE id = new.id;
			INSERT INTO index_backlog VALUES (new.id, new.project);
		END;
		CREATE TRIGGER index_changed_exchange AFTER UPDATE ON exchanges
		WHEN (old.project, old.prompt, old.answer, old.notes, old.files, old.errors)
			IS NOT (new.project, new.prompt, new.answer, new.notes, new.files, new.errors) BEGIN
			DELETE FROM index_backlog WHERE id = new.id;
			INSERT INTO index_backlog VALUES (new.id, new.project);
		END;
		CREATE TRIGGER index_deleted_exchange AFTER DELETE ON exchanges BEGIN
			DELETE FROM index_backlog WHERE id = old.id;
			INSERT INTO index_backlog VALUES (old.id, old.project);
		END;

		INSERT OR IGNORE INTO index_backlog SELECT id, project FROM exchanges UNION ALL SELECT id, project FROM memories;
	`).Execute()
	return err
}
