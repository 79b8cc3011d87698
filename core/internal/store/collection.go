package store

import (
	"fmt"
	"strings"

	"github.com/pocketbase/pocketbase/core"
)

// collection describes a PocketBase collection, for a migration to create. Each
// has a text id besides the fields listed.
type collection struct {
	name    string
	text    []string
	numbers []string
	flags   []string
	dates   []string
	json    []string
	indexes []string // each a list of columns, as in SQL
}

func createCollections(app core.App, collections ...collection) error {
	for _, c := range collections {
		if err := app.Save(c.addTo(core.NewBaseCollection(c.name))); err != nil {
			return fmt.Errorf("create %s: %w", c.name, err)
		}
	}
	return nil
}

// addFields adds fields and indexes to collections that exist.
func addFields(app core.App, collections ...collection) error {
	for _, c := range collections {
		existing, err := app.FindCollectionByNameOrId(c.name)
		if err != nil {
			return err
		}
		if err := app.Save(c.addTo(existing)); err != nil {
			return fmt.Errorf("extend %s: %w", c.name, err)
		}
	}
	return nil
}

func (c collection) addTo(built *core.Collection) *core.Collection {
	for _, name := range c.text {
		built.Fields.Add(&core.TextField{Name: name})
	}
	for _, name := range c.numbers {
		built.Fields.Add(&core.NumberField{Name: name})
	}
	for _, name := range c.flags {
		built.Fields.Add(&core.BoolField{Name: name})
	}
	for _, name := range c.dates {
		built.Fields.Add(&core.DateField{Name: name})
	}
	for _, name := range c.json {
		built.Fields.Add(&core.JSONField{Name: name})
	}
	for _, columns := range c.indexes {
		built.AddIndex(c.name+"_by_"+strings.ReplaceAll(columns, ", ", "_"), false, columns, "")
	}
	return built
}
