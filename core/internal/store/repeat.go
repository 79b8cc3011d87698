package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// RepeatedMemories returns the active wishes and fixes that came up in more than one
// session: those of a project and the global ones, or all for "".
func (s *Store) RepeatedMemories(project string) ([]memory.Memory, error) {
	query := s.selectMemories().Where(dbx.HashExp{"state": memory.Active}).
		AndWhere(dbx.In("kind", memory.Preference, memory.Fix)).AndWhere(dbx.NewExp("session_count > 1"))
	if project != "" {
		query.AndWhere(dbx.In("project", project, memory.Global))
	}
	return selectAll[memoryRow](query)
}

// Occurrences returns, by memory, the first source in each session, the oldest first.
// Of a fix's sources, only those count in which a tool call failed.
//
// What was injected for the source's own prompt came too late to prevent it. That
// injection may be logged a little before the prompt, hence the minute's margin.
func (s *Store) Occurrences(memories []string) (map[string][]memory.Occurrence, error) {
	var rows []struct {
		Memory, Session string
		Time            types.DateTime
		Injected        bool
	}
	err := s.reader().NewQuery(`SELECT memory, session, time, EXISTS (
			SELECT 1 FROM injections AS i
			WHERE i.session = firsts.session AND i.created <= time AND i.trigger != {:subagent}
			AND (i.trigger != {:prompt} OR unixepoch(time) - unixepoch(i.created) > 60)
			AND (instr(i.items, memory) OR instr(i.inherited, memory))) AS injected
		FROM (
			SELECT m.id AS memory, e.session, min(e.created) AS time
			FROM json_each({:memories}) AS wanted
			CROSS JOIN memories AS m ON m.id = wanted.value
			CROSS JOIN json_each(m.sources) AS source
			CROSS JOIN exchanges AS e ON e.id = source.value
			WHERE m.kind != {:fix} OR json_array_length(e.failures) > 0 OR json_array_length(e.errors) > 0
			GROUP BY m.id, e.session) AS firsts
		ORDER BY time`).Bind(dbx.Params{
		"memories": types.JSONArray[string](memories).String(),
		"fix":      memory.Fix, "prompt": memory.OnPrompt, "subagent": memory.OnSubagent,
	}).All(&rows)
	occurrences := map[string][]memory.Occurrence{}
	for _, r := range rows {
		occurrences[r.Memory] = append(occurrences[r.Memory], memory.Occurrence{Session: r.Session, Time: r.Time.Time(), Injected: r.Injected})
	}
	return occurrences, err
}

// SessionStarts returns, in order, the time of each session's first exchange: in one
// project, or in all for the global one.
func (s *Store) SessionStarts(project string) ([]time.Time, error) {
	if project == memory.Global {
		project = ""
	}
	var rows []struct{ Start types.DateTime }
	err := s.reader().Select("(SELECT min(created) FROM exchanges WHERE session = sessions.id) AS start").From("sessions").
		Where(ofProject(project)).AndWhere(dbx.NewExp("start IS NOT NULL")).OrderBy("start").All(&rows)
	starts := make([]time.Time, len(rows))
	for i, r := range rows {
		starts[i] = r.Start.Time()
	}
	return starts, err
}
