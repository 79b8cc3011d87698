package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("012_recall", addRecallRecords) }

// addRecallRecords adds what recall learns from use: the sessions that called for
// a memory, and the ratings of memories that were injected.
func addRecallRecords(app core.App) error {
	err := addFields(app,
		collection{name: "injections", text: []string{"subagent_id", "prompt_id"}},
		collection{name: "memories", indexes: []string{"project, state, session_count"}},
		collection{name: "exchanges", indexes: []string{"created"}},
	)
	if err != nil {
		return err
	}
	err = createCollections(app,
		collection{name: "matches", text: []string{"memory", "session"}, dates: []string{"created"}, indexes: []string{"memory", "created"}},
		collection{
			name: "feedback", text: []string{"memory", "injection", "rating"},
			flags: []string{"briefing"}, dates: []string{"created"}, indexes: []string{"memory"},
		},
	)
	if err != nil {
		return err
	}
	_, err = app.DB().NewQuery(`
		CREATE TRIGGER recall_deleted_memory AFTER DELETE ON memories BEGIN
			DELETE FROM matches WHERE memory = old.id;
			DELETE FROM feedback WHERE memory = old.id;
		END;
		CREATE TRIGGER recall_rewritten_memory AFTER UPDATE ON memories WHEN old.body IS NOT new.body BEGIN
			DELETE FROM feedback WHERE memory = old.id AND rating = 'wrong';
		END;
	`).Execute()
	return err
}
