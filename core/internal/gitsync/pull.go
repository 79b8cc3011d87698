package gitsync

import (
	"context"
	"errors"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

var errElsewhere = errors.New("its id belongs to another project here")

// pull merges the files that have changed into the store.
func (p *pair) pull(ctx context.Context) error {
	var left []string
	for batch := range slices.Chunk(p.pending, batchSize) {
		arrived, err := p.fetchDocuments(ctx, batch)
		if err != nil {
			return err
		}
		err = p.store.Transact(func(tx *store.Store) error {
			for _, a := range arrived {
				if err := p.receive(tx, a); errors.Is(err, errElsewhere) {
					left = append(left, a.id)
				} else if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	p.pending = left
	return nil
}

// arrival is a memory as the remote has it.
type arrival struct {
	document
	id   string
	blob string // empty if its file was deleted
}

// fetchDocuments reads and checks files. Those that fail are skipped.
func (p *pair) fetchDocuments(ctx context.Context, ids []string) ([]arrival, error) {
	var arrived []arrival
	var wanted, blobs []string
	for _, id := range ids {
		file, there := p.shelf.files[id]
		if !there {
			arrived = append(arrived, arrival{id: id})
		} else if err := file.readable(); err != nil {
			p.skip(p.shelf.path(id), err)
		} else {
			wanted, blobs = append(wanted, id), append(blobs, file.blob)
		}
	}
	contents, err := p.clone.read(ctx, blobs)
	for i, content := range contents {
		if d, err := decode(content); err != nil {
			p.skip(p.shelf.path(wanted[i]), err)
		} else {
			arrived = append(arrived, arrival{d, wanted[i], blobs[i]})
		}
	}
	return arrived, err
}

// receive brings one change into the store, and moves its base up to it.
func (p *pair) receive(tx *store.Store, a arrival) error {
	base := p.bases[a.id]
	m, err := tx.Memory(a.id)
	if err != nil && memory.CodeOf(err) != memory.NotFound {
		return err
	}
	isErased, err := tx.Erased(a.id)
	if err != nil {
		return err
	}
	here := m.Project == p.project.ID

	switch {
	case a.blob == "" || a.vacant():
		return p.withdraw(tx, a, m)
	case isErased:
		return p.saveBase(tx, a.id, store.Base{Blob: a.blob, Standing: a.mark()}) // for push to answer
	case m.ID != "" && !here:
		if base, err = p.released(tx, m); err != nil {
			return err
		}
		m.Project = p.project.ID
	case here && base.Version == m.Version && (base.Blob == "" || base.Standing == string(moved)):
		base.Standing = standingOf(m).mark() // it was withdrawn, and has come back
	}
	return p.merge(tx, a, m, base)
}

// withdraw answers a memory's leaving the shelf. Only its tombstone erases it:
// a file that someone deleted, or a move out of sight, can be undone here.
func (p *pair) withdraw(tx *store.Store, a arrival, m memory.Memory) (err error) {
	base := p.bases[a.id]
	base.Blob, base.Standing = a.blob, string(a.State)
	if m.Project != p.project.ID {
		return p.saveBase(tx, a.id, base)
	}
	p.tally().Received++
	switch a.State {
	case erased:
		p.Erased = true
		return errors.Join(tx.Erase(store.Selection{Memories: []string{m.ID}}), p.saveBase(tx, a.id, store.Base{Blob: a.blob, Standing: base.Standing}))
	case moved:
		m.State = mostRetired(m.State, memory.Archived)
	default:
		m.State = memory.Forgotten
	}
	if m, err = tx.SaveMemory(m, memory.BySync); err != nil {
		return err
	}
	base.Version = m.Version
	return p.saveBase(tx, a.id, base)
}

// released returns the base of a memory in another project, if that project's
// shelf in this remote says that it has moved on. Nothing else can be taken.
func (p *pair) released(tx *store.Store, m memory.Memory) (store.Base, error) {
	base, err := tx.BaseIn(p.Remote, m.Project, m.ID)
	if err != nil {
		return base, err
	}
	if base.Standing != string(moved) || base.Version != m.Version || p.project.ID == memory.Global {
		return base, errElsewhere
	}
	base.Standing = standingOf(m).mark() // the archiving was only ours
	return base, nil
}
