package core

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Curate is UpdateMemories for whole ids, and returns what UndoCuration needs to undo it.
func (c *Core) Curate(ids []string, update memory.Update) ([]memory.CurationState, error) {
	before, err := c.MemoriesByID(ids)
	if err != nil {
		return nil, err
	}
	_, err = c.UpdateMemories(ids, update)
	return curationStates(before), err
}

// UndoCuration restores the state, project, pin and review mark of memories, and leaves
// their text. It deletes the result of a merge, or archives it if it has been changed since.
func (c *Core) UndoCuration(was []memory.CurationState) error {
	return c.store.Transact(func(tx *store.Store) error {
		for _, s := range was {
			if err := restoreCuration(tx, s); err != nil {
				return err
			}
		}
		return nil
	})
}

func restoreCuration(tx *store.Store, s memory.CurationState) error {
	m, err := tx.Memory(s.ID)
	switch {
	case memory.CodeOf(err) == memory.NotFound && s.MergeVersion != "":
		return nil // the merge has been undone already
	case err != nil:
		return err
	case m.Version == s.MergeVersion:
		return tx.DeleteMergeResult(m.ID)
	}
	m.Project, m.State, m.SupersededBy, m.Pinned, m.Reviewed = s.Project, s.State, s.SupersededBy, s.Pinned, s.Reviewed
	_, err = tx.SaveMemory(m, memory.ByUser)
	return err
}

// MemoriesByID returns those of the memories that exist, in the order of their whole ids.
func (c *Core) MemoriesByID(ids []string) ([]memory.Memory, error) {
	found, err := c.store.MemoriesByID(ids)
	place := make(map[string]int, len(ids))
	for i, id := range ids {
		place[id] = i
	}
	slices.SortFunc(found, func(a, b memory.Memory) int { return place[a.ID] - place[b.ID] })
	return found, err
}

// DraftMerge returns the memories as one, for the user to rewrite.
func (c *Core) DraftMerge(ids []string) (memory.Memory, error) {
	parts, err := c.store.MemoriesByID(ids)
	if err != nil {
		return memory.Memory{}, err
	}
	return combine(parts)
}

// Merge replaces memories with one that has the kind, title and body of text,
// and all of their evidence. It also returns what UndoCuration needs to undo that.
func (c *Core) Merge(ids []string, text memory.Memory) (merged memory.Memory, undo []memory.CurationState, err error) {
	err = c.store.Transact(func(tx *store.Store) error {
		parts, err := tx.MemoriesByID(ids)
		if err != nil {
			return err
		}
		if merged, err = combine(parts); err != nil {
			return err
		}
		merged.Kind, merged.Title, merged.Body = text.Kind, text.Title, text.Body
		if err := merged.Validate(); err != nil {
			return err
		}
		if merged, err = tx.SaveMemory(merged, memory.ByUser); err != nil {
			return err
		}
		undo = append(curationStates(parts), memory.CurationState{
			ID: merged.ID, Project: merged.Project, State: memory.Archived, Reviewed: true, MergeVersion: merged.Version,
		})
		for _, part := range parts {
			part.State, part.SupersededBy = memory.Superseded, merged.ID
			if _, err := tx.SaveMemory(part, memory.ByUser); err != nil {
				return err
			}
			if err := tx.SaveMerge(part.ID, merged.ID); err != nil {
				return err
			}
		}
		return nil
	})
	return merged, undo, err
}

// combine joins memories, the oldest first, under the kind of the latest.
func combine(parts []memory.Memory) (memory.Memory, error) {
	if len(parts) < 2 {
		return memory.Memory{}, memory.Errorf(memory.Invalid, "Select at least two memories to merge.")
	}
	slices.SortFunc(parts, func(a, b memory.Memory) int { return a.Updated.Compare(b.Updated) })
	latest := parts[len(parts)-1]
	whole := memory.Memory{Project: latest.Project, Kind: latest.Kind, FixStatus: latest.FixStatus, State: memory.Active, Reviewed: true}
	var texts []string
	for _, part := range parts {
		if part.Project != whole.Project {
			return whole, memory.Errorf(memory.Invalid, "These memories belong to different projects. Move them to one first.")
		}
		texts = union(texts, []string{part.Text()})
		whole.Keywords = union(whole.Keywords, part.Keywords)
		whole.Files = union(whole.Files, part.Files)
		whole.Sources = union(whole.Sources, part.Sources)
		whole.Quote = cmp.Or(part.Quote, whole.Quote)
		whole.Pinned = whole.Pinned || part.Pinned
	}
	whole.Body = strings.Join(texts, "\n\n")
	return whole, nil
}

// union appends those of more that list lacks.
func union(list, more []string) []string {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(slices.Concat(list, more), func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

func curationStates(memories []memory.Memory) []memory.CurationState {
	all := make([]memory.CurationState, len(memories))
	for i, m := range memories {
		all[i] = m.CurationState()
	}
	return all
}
