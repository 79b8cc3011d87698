package store

import (
	"slices"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Selection lists records by id.
type Selection struct {
	Memories, Versions, Exchanges, Injections, Sessions []string
}

// MemoriesOfVersions returns the ids of the memories that some versions are of.
func (s *Store) MemoriesOfVersions(versions []string) ([]string, error) {
	var ids []string
	err := s.reader().Select("memory").Distinct(true).From("versions").Where(in("id", versions)).Column(&ids)
	return ids, err
}

// VersionsByID returns those of the versions that exist, in no set order.
func (s *Store) VersionsByID(ids []string) ([]memory.Version, error) {
	return selectAll[versionRow](s.reader().Select().From("versions").Where(in("id", ids)))
}

// Citing returns the memories that have one of the exchanges among their sources.
func (s *Store) Citing(exchanges []string) ([]memory.Memory, error) {
	return selectAll[memoryRow](s.selectMemories().Where(cites(exchanges)))
}

func cites(exchanges []string) dbx.Expression {
	return dbx.NewExp("EXISTS (SELECT 1 FROM json_each(sources) WHERE value IN (SELECT value FROM json_each({:exchanges})))",
		dbx.Params{"exchanges": types.JSONArray[string](exchanges).String()})
}

// Erase deletes the selected memories, versions and exchanges, the titles of the
// selected sessions and the prompts of the selected injections. A memory is also taken
// out of the injection log. Tombstones keep memories, exchanges and titles from being
// stored again. Until Scrub has run, the text may still be in the store's files.
func (s *Store) Erase(selected Selection) error {
	return s.Transact(func(tx *Store) error {
		if err := tx.markSourcesErased(selected.Memories); err != nil {
			return err
		}
		if err := tx.eraseFromLog(selected); err != nil {
			return err
		}
		if err := tx.eraseTitles(selected.Sessions); err != nil {
			return err
		}
		if err := tx.deleteMemories(selected.Memories); err != nil {
			return err
		}
		if err := tx.delete("versions", in("id", selected.Versions)); err != nil {
			return err
		}
		if err := tx.delete("exchanges", in("id", selected.Exchanges)); err != nil {
			return err
		}
		return tx.addTombstones(selected.Exchanges)
	})
}

// deleteMemories deletes memories with their versions, and leaves their tombstones.
func (s *Store) deleteMemories(ids []string) error {
	if err := s.delete("memories", in("id", ids)); err != nil {
		return err
	}
	if err := s.delete("versions", in("memory", ids)); err != nil {
		return err
	}
	if err := s.delete("merges", dbx.Or(in("part", ids), in("result", ids))); err != nil {
		return err
	}
	return s.addTombstones(ids)
}

// titleTombstone is the id of the tombstone that marks a session's title as erased.
func titleTombstone(session string) string { return "title:" + session }

// TitleErased reports whether a session's title was erased.
func (s *Store) TitleErased(session string) (bool, error) { return s.Erased(titleTombstone(session)) }

func (s *Store) eraseTitles(sessions []string) error {
	if _, err := s.writer().Update("sessions", dbx.Params{"title": ""}, in("id", sessions)).Execute(); err != nil {
		return err
	}
	tombstones := make([]string, len(sessions))
	for i, id := range sessions {
		tombstones[i] = titleTombstone(id)
	}
	return s.addTombstones(tombstones)
}

// InjectionsAffected returns the logged injections that erasing a selection changes.
func (s *Store) InjectionsAffected(selected Selection) ([]memory.Injection, error) {
	edited, err := s.MemoriesOfVersions(selected.Versions)
	if err != nil {
		return nil, err
	}
	where := in("id", selected.Injections)
	if given := slices.Concat(selected.Memories, edited); len(given) > 0 {
		where = dbx.Or(where, dbx.NewExp(
			"EXISTS (SELECT 1 FROM json_each(items) WHERE value ->> 'memory' IN (SELECT value FROM json_each({:given})))",
			dbx.Params{"given": types.JSONArray[string](given).String()}))
	}
	return selectAll[injectionRow](s.reader().Select().From("injections").Where(where))
}

// eraseFromLog keeps the record of what else was injected. Older entries list the words
// that a prompt and a memory shared, so those are dropped too.
func (s *Store) eraseFromLog(selected Selection) error {
	affected, err := s.InjectionsAffected(selected)
	if err != nil {
		return err
	}
	for _, i := range affected {
		if slices.Contains(selected.Injections, i.ID) {
			i.Prompt = ""
		}
		i.Items = slices.DeleteFunc(i.Items, func(item memory.Injected) bool { return slices.Contains(selected.Memories, item.Memory) })
		for n := range i.Items {
			i.Items[n].Matched = nil
		}
		if err := s.SaveInjection(i); err != nil {
			return err
		}
	}
	return nil
}

// DeleteInjections deletes a session's entries from the injection log.
func (s *Store) DeleteInjections(session string) error {
	return s.delete("injections", dbx.HashExp{"session": session})
}

// EraseKeywords takes keywords out of a memory and all of its versions.
func (s *Store) EraseKeywords(id string, keywords []string) error {
	return s.Transact(func(tx *Store) error {
		m, err := tx.Memory(id)
		if err != nil {
			return err
		}
		m.Keywords = slices.DeleteFunc(m.Keywords, func(k string) bool { return slices.Contains(keywords, k) })
		if _, err := tx.SaveMemory(m, memory.ByTidy); err != nil {
			return err
		}
		return tx.execute(`UPDATE versions SET snapshot = json_replace(snapshot, '$.keywords', json((
			SELECT json_group_array(value) FROM json_each(snapshot, '$.keywords')
			WHERE value NOT IN (SELECT value FROM json_each({:keywords}))))) WHERE memory = {:id}`,
			dbx.Params{"id": id, "keywords": types.JSONArray[string](keywords).String()})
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
