package stores

import (
	"maps"
	"slices"

	"jiyi/core/memory"
)

// model knows which texts were written, and what people asked to be done with them. It knows
// nothing of how stores merge. Each text is written once, and is the whole body of a memory.
type model struct {
	texts map[string]*text
	// retiredBy lists, by memory id, the machines on which someone took it out of use. That
	// also holds for an edit that another machine made to it meanwhile.
	retiredBy map[string][]string
	erasedIDs map[string]bool
}

type text struct {
	ids      []string // of the memories that have held it: a conflict makes a copy
	editedBy []string // the machines on which someone wrote another text over it
	onlyOn   string   // the machine that wrote it, until that has synced
	erasedOn string   // the machine that erased it, until that has synced
	erased   bool
	dropped  bool // a restore replaced the only store that had it
}

func newModel() *model {
	return &model{texts: map[string]*text{}, retiredBy: map[string][]string{}, erasedIDs: map[string]bool{}}
}

func (m *model) wrote(machine, id, body string) {
	m.texts[body] = &text{ids: []string{id}, onlyOn: machine}
}

// saw notes which memories hold which texts.
func (m *model) saw(memories []memory.Memory) {
	for _, held := range memories {
		if t := m.texts[held.Body]; !slices.Contains(t.ids, held.ID) {
			t.ids = append(t.ids, held.ID)
		}
	}
}

func (m *model) edited(machine string, old memory.Memory) {
	m.texts[old.Body].editedBy = append(m.texts[old.Body].editedBy, machine)
}

func (m *model) retired(machine string, old memory.Memory) {
	m.retiredBy[old.ID] = append(m.retiredBy[old.ID], machine)
}

func (m *model) erased(machine string, old memory.Memory) {
	m.erasedIDs[old.ID] = true
	m.texts[old.Body].erased, m.texts[old.Body].erasedOn = true, machine
}

func (m *model) synced(machine string) {
	for _, t := range m.texts {
		if t.onlyOn == machine {
			t.onlyOn = ""
		}
		if t.erasedOn == machine {
			t.erasedOn = ""
		}
	}
}

// restored takes back what a machine has done since its backup, as far as a restore does that.
func (m *model) restored(machine string, replaced, backup []memory.Memory) {
	isMachine := func(name string) bool { return name == machine }
	for body, t := range m.texts {
		inBackup := slices.ContainsFunc(backup, func(b memory.Memory) bool { return b.Body == body })
		// Sync does not send a new memory that is forgotten already.
		forgotten := slices.ContainsFunc(replaced, func(r memory.Memory) bool { return r.Body == body && r.State == memory.Forgotten })
		t.dropped = t.dropped || (t.onlyOn == machine || forgotten) && !inBackup
		t.erased = t.erased && t.erasedOn != machine
	}
	for _, b := range backup {
		if b.State == memory.Active {
			m.retiredBy[b.ID] = slices.DeleteFunc(m.retiredBy[b.ID], isMachine)
			m.texts[b.Body].editedBy = slices.DeleteFunc(m.texts[b.Body].editedBy, isMachine)
		}
	}
}

// mustBeKept reports whether some store must still have a text, in use or not.
func (m *model) mustBeKept(t *text) bool {
	return !t.dropped && len(t.editedBy) == 0 && !slices.ContainsFunc(t.ids, func(id string) bool { return m.erasedIDs[id] })
}

// mustBeInUse reports whether every store must have a text in use, once all have synced.
func (m *model) mustBeInUse(t *text) bool {
	return m.mustBeKept(t) && !slices.ContainsFunc(t.ids, func(id string) bool { return len(m.retiredBy[id]) > 0 })
}

func (m *model) bodies() []string { return slices.Sorted(maps.Keys(m.texts)) }
