package store

import (
	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
)

// RetractedTexts returns, by session, what its memories said and no longer stand for: the
// bodies of those that are out of use, and the earlier bodies of those that the user has edited.
func (s *Store) RetractedTexts(sessions []string) (map[string][]string, error) {
	var rows []struct{ Session, Body string }
	err := s.reader().NewQuery(`
		WITH theirs AS (
			SELECT id, session, body, state, reviewed FROM memories
			WHERE session IN (SELECT value FROM json_each({:sessions})) AND kind != 'progress')
		SELECT session, body FROM theirs WHERE state != 'active'
		UNION SELECT session, snapshot ->> 'body' FROM theirs CROSS JOIN versions ON versions.memory = theirs.id
			WHERE reviewed AND snapshot ->> 'body' != body`,
	).Bind(dbx.Params{"sessions": types.JSONArray[string](sessions).String()}).All(&rows)
	texts := map[string][]string{}
	for _, r := range rows {
		texts[r.Session] = append(texts[r.Session], r.Body)
	}
	return texts, err
}
