package store

import (
	"errors"
	"slices"
	"strings"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Selection lists records by id.
type Selection struct {
	Memories, Versions, Exchanges, Injections, Sessions []string
}

// Holding returns the records that hold a text, whatever the case of its ASCII letters.
func (s *Store) Holding(text string) (Selection, error) {
	var found Selection
	var errs []error
	search := func(table string, columns []string, lists ...string) []string {
		ids, err := s.ids(table, holds(text, columns, lists))
		errs = append(errs, err)
		return ids
	}
	found.Memories = search("memories", []string{"title", "body", "quote", "ref"}, "keywords", "files")
	found.Versions = search("versions", []string{"snapshot ->> 'title'", "snapshot ->> 'body'", "snapshot ->> 'quote'"}, "snapshot, '$.keywords'", "snapshot, '$.files'")
	found.Exchanges = search("exchanges", []string{"prompt", "answer", "rejected"}, "notes", "files", "errors", "tasks", "failures")
	found.Injections = search("injections", []string{"prompt"})
	found.Sessions = search("sessions", []string{"title"})
	return found, errors.Join(errs...)
}

// holds matches rows with the text in one of the columns, or in an item of one
// of the JSON lists.
func holds(text string, columns, lists []string) dbx.Expression {
	var tests []string
	for _, column := range columns {
		tests = append(tests, "instr(lower("+column+"), lower({:text}))")
	}
	for _, list := range lists {
		tests = append(tests, "EXISTS (SELECT 1 FROM json_tree("+list+") WHERE instr(lower(atom), lower({:text})))")
	}
	return dbx.NewExp(strings.Join(tests, " OR "), dbx.Params{"text": text})
}

// MemoriesOfVersions returns the ids of the memories that some versions are of.
func (s *Store) MemoriesOfVersions(versions []string) ([]string, error) {
	var ids []string
	err := s.reader().Select("memory").Distinct(true).From("versions").Where(in("id", versions)).Column(&ids)
	return ids, err
}

// Citing returns the memories that have one of the exchanges among their sources.
func (s *Store) Citing(exchanges []string) ([]memory.Memory, error) {
	return selectAll[memoryRow](s.selectMemories().Where(cites(exchanges)))
}

func cites(exchanges []string) dbx.Expression {
	return dbx.NewExp("EXISTS (SELECT 1 FROM json_each(sources) WHERE value IN (SELECT value FROM json_each({:exchanges})))",
		dbx.Params{"exchanges": types.JSONArray[string](exchanges).String()})
}

// Erase deletes the selected records, and leaves tombstones of the memories and
// exchanges. A memory takes its versions with it. A session loses its title.
// Until Scrub has run, the text may still be in the store's files.
func (s *Store) Erase(selected Selection) error {
	return s.Transact(func(tx *Store) error {
		if err := tx.markSourcesErased(selected.Memories); err != nil {
			return err
		}
		if _, err := tx.writer().Update("sessions", dbx.Params{"title": ""}, in("id", selected.Sessions)).Execute(); err != nil {
			return err
		}
		for table, where := range map[string]dbx.Expression{
			"memories":   in("id", selected.Memories),
			"versions":   dbx.Or(in("id", selected.Versions), in("memory", selected.Memories)),
			"exchanges":  in("id", selected.Exchanges),
			"injections": in("id", selected.Injections),
		} {
			if err := tx.delete(table, where); err != nil {
				return err
			}
		}
		return tx.addTombstones(slices.Concat(selected.Memories, selected.Exchanges))
	})
}

// Scrub rewrites the database and empties its write-ahead log, so that nothing
// deleted is left in either.
func (s *Store) Scrub() error {
	if _, err := s.writer().NewQuery("VACUUM").Execute(); err != nil {
		return err
	}
	var busy, frames, moved int
	if err := s.writer().NewQuery("PRAGMA wal_checkpoint(TRUNCATE)").Row(&busy, &frames, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return memory.Errorf(memory.Unavailable, "The records are erased, but another program is reading the database, so its log still holds them. Close that program and run `jiyi stop`.")
	}
	return nil
}
