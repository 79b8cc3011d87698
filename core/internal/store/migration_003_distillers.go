package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("003_distillers", createDistillers) }

func createDistillers(app core.App) error {
	return createCollections(app,
		collection{
			name:    "distillations", // the id is the session's
			text:    []string{"fault"},
			numbers: []string{"attempts", "requests"},
			dates:   []string{"due"},
			json:    []string{"done"},
			indexes: []string{"due", "fault"},
		},
		collection{
			name:    "model_usage", // one row for each day and project
			text:    []string{"day", "project"},
			numbers: []string{"calls", "input_tokens", "output_tokens", "cost"},
			indexes: []string{"day", "project"},
		},
		collection{
			name:    "proposals",
			text:    []string{"project", "reason", "memory", "other", "memory_version", "other_version"},
			flags:   []string{"dismissed"},
			dates:   []string{"created"},
			indexes: []string{"project"},
		},
		collection{
			name:    "tidy_runs",
			text:    []string{"project", "occasion"},
			numbers: []string{"proposed"},
			dates:   []string{"created", "undone"},
			json:    []string{"changes"},
			indexes: []string{"project, created"},
		},
	)
}
