package store

import (
	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"
	"github.com/pocketbase/pocketbase/tools/types"
)

func init() { registerMigration("010_provenance", addProvenance) }

// addProvenance records which memories were merged into which, which run of tidying
// made a proposal, and when capture was off in a project.
func addProvenance(app core.App) error {
	err := createCollections(app,
		collection{name: "merges", text: []string{"part", "result"}, indexes: []string{"part", "result"}},
		collection{name: "capture_pauses", text: []string{"project"}, dates: []string{"started", "ended"}, indexes: []string{"project"}},
	)
	if err != nil {
		return err
	}
	if err := addFields(app, collection{name: "proposals", text: []string{"run"}}); err != nil {
		return err
	}
	return inferProvenance(app.DB())
}

// inferProvenance fills the new records from what earlier versions stored.
func inferProvenance(db dbx.Builder) error {
	for _, statement := range []string{
		// A merge is the only way in which the user created a memory and superseded others in one step.
		`INSERT OR IGNORE INTO merges (id, part, result)
			SELECT part.memory || '/' || result.memory, part.memory, result.memory
			FROM versions AS part JOIN versions AS result ON result.memory = part.snapshot ->> 'superseded_by'
			WHERE part.writer = 'user' AND result.writer = 'user' AND result.parent = ''
				AND abs(julianday(part.created) - julianday(result.created)) * 86400 < 1`,
		`UPDATE proposals SET run = coalesce((SELECT id FROM tidy_runs
			WHERE project = proposals.project AND proposed > 0 AND created <= proposals.created
			ORDER BY created DESC LIMIT 1), '')`,
		`INSERT INTO capture_pauses (id, project, started) SELECT id, id, {:now} FROM projects WHERE capture_off`,
	} {
		if _, err := db.NewQuery(statement).Bind(dbx.Params{"now": types.NowDateTime()}).Execute(); err != nil {
			return err
		}
	}
	return nil
}
