package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("009_agents", addAgents) }

// addAgents adds each session's agent, which so far was always Claude Code. The part
// of capture's cursor that only the agent's adapter reads moves under "state".
func addAgents(app core.App) error {
	if err := addFields(app, collection{name: "sessions", text: []string{"agent"}}); err != nil {
		return err
	}
	_, err := app.DB().NewQuery(`
		UPDATE sessions SET agent = 'claude';
		UPDATE bookmarks SET place = json_set(json_remove(place, '$.calls', '$.history'),
			'$.state', json_object('calls', place -> '$.calls', 'history', place -> '$.history'))
		WHERE json_valid(place) AND json_type(place) = 'object'`).Execute()
	return err
}
