package store

import (
	"crypto/sha256"
	"encoding/base32"
	"slices"
	"strconv"
	"strings"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"
	"github.com/pocketbase/pocketbase/tools/types"
)

func init() { registerMigration("006_evidence", addEvidence) }

// addEvidence adds what supports a memory, and what it takes to redistill a store.
func addEvidence(app core.App) error {
	err := addFields(app,
		collection{name: "memories", text: []string{"quote", "fix_status"}, numbers: []string{"session_count"}},
		collection{name: "exchanges", text: []string{"rejected"}, json: []string{"failures"}},
		collection{name: "distillations", json: []string{"dropped"}},
		collection{name: "bases", text: []string{"evidence"}},
	)
	if err != nil {
		return err
	}
	err = createCollections(app,
		collection{name: "redistillations", text: []string{"project"}, dates: []string{"created"}, json: []string{"sessions", "before", "notes"}},
	)
	if err != nil {
		return err
	}
	_, err = app.DB().NewQuery(`UPDATE memories SET session_count = (
		SELECT count(DISTINCT exchanges.session) FROM json_each(memories.sources) AS source
		CROSS JOIN exchanges ON exchanges.id = source.value)`).Execute()
	if err != nil {
		return err
	}
	_, err = app.DB().NewQuery(`INSERT INTO activities (id, task, succeeded)
		SELECT 'redistill-offer/', 'redistill-offer', {:now} WHERE EXISTS (SELECT 1 FROM memories
			WHERE origin IN ('rules', 'model') AND state = 'active' AND NOT pinned AND NOT reviewed AND session_count > 0)`).
		Bind(dbx.Params{"now": types.NowDateTime()}).Execute()
	if err != nil {
		return err
	}
	return markFirstReleaseSourcesErased(app.DB())
}

// markFirstReleaseSourcesErased finds the exchanges that have outlived an erased memory of
// theirs. Only its id is left, which that release's rules derived from the exchange.
func markFirstReleaseSourcesErased(db dbx.Builder) error {
	var erased, exchanges []string
	if err := db.Select("id").From("tombstones").OrderBy("id").Column(&erased); err != nil || len(erased) == 0 {
		return err
	}
	if err := db.Select("id").From("exchanges").Column(&exchanges); err != nil {
		return err
	}
	isErased := func(id string) bool {
		_, found := slices.BinarySearch(erased, id)
		return found
	}
	for _, exchange := range exchanges {
		if !slices.ContainsFunc(firstReleaseIDs(exchange), isErased) {
			continue
		}
		if _, err := db.Insert("tombstones", dbx.Params{"id": "source:" + exchange, "created": types.NowDateTime()}).Execute(); err != nil {
			return err
		}
	}
	return nil
}

// firstReleaseIDs returns the ids that the first release's rules may have given to an
// exchange's memories: a hash of its id, a kind and a sentence's number.
func firstReleaseIDs(exchange string) []string {
	const maxSentences, idLength = 32, 15
	id := func(kind string, n int) string {
		sum := sha256.Sum256([]byte(exchange + "\x00" + kind + "\x00" + strconv.Itoa(n)))
		return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
	}
	ids := []string{id("fix", 0), id("decision", -1)}
	for n := range maxSentences {
		ids = append(ids, id("decision", n), id("preference", n), id("fact", n))
	}
	return ids
}
