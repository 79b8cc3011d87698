package store

import (
	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"
)

func init() { registerMigration("001_records", createRecords) }

func createRecords(app core.App) error {
	err := createCollections(app,
		collection{
			name:  "projects",
			text:  []string{"name", "remote", "root_commit"},
			flags: []string{"marked", "sealed", "capture_off"},
			dates: []string{"created"},
			json:  []string{"overrides"},
		},
		collection{
			name:    "folders", // the id is the folder's path
			text:    []string{"project"},
			indexes: []string{"project"},
		},
		collection{
			name:    "sessions",
			text:    []string{"project", "title", "folder", "branch", "transcript", "distiller"},
			numbers: []string{"client_pid", "read_to"},
			flags:   []string{"attended", "forgotten"},
			dates:   []string{"started", "updated", "ended"},
			indexes: []string{"project, updated"},
		},
		collection{
			name:    "bookmarks", // the id is the session's
			flags:   []string{"watched"},
			json:    []string{"place"},
			indexes: []string{"watched"},
		},
		collection{
			name:    "exchanges",
			text:    []string{"project", "session", "via", "prompt", "answer"},
			dates:   []string{"created"},
			json:    []string{"notes", "files", "errors", "tasks"},
			indexes: []string{"session, created", "project"},
		},
		collection{
			name: "memories",
			text: []string{
				"project", "kind", "title", "body", "session", "origin",
				"author", "state", "superseded_by", "ref", "version",
			},
			flags: []string{"pinned", "reviewed"},
			dates: []string{"created", "updated"},
			json:  []string{"keywords", "files", "sources"},
			indexes: []string{
				"project, state, updated", "project, state, kind, updated", "project, state, origin, updated",
				"project, state, pinned, updated", "project, ref", "session",
				"state, updated", "state, reviewed, project, updated",
			},
		},
		collection{
			name:    "versions",
			text:    []string{"memory", "parent", "writer"},
			dates:   []string{"created"},
			json:    []string{"snapshot"},
			indexes: []string{"memory"},
		},
		collection{
			name:    "injections",
			text:    []string{"project", "session", "trigger", "prompt"},
			numbers: []string{"tokens"},
			dates:   []string{"created"},
			json:    []string{"items", "inherited"},
			indexes: []string{"session, created", "project, created", "created"},
		},
		collection{
			name:  "tombstones", // the id is that of an erased memory or exchange
			dates: []string{"created"},
		},
		collection{
			name:    "activities",
			text:    []string{"task", "subject", "error"},
			numbers: []string{"failures"},
			dates:   []string{"succeeded", "failing_since"},
		},
	)
	if err != nil {
		return err
	}
	_, err = app.DB().Insert("projects", dbx.Params{"id": "global", "name": "global", "overrides": "{}"}).Execute()
	return err
}
