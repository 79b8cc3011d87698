package gitsync

import (
	"context"
	"errors"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

var errInOtherProject = errors.New("its id belongs to another project here")

// pull merges the files that have changed into the store.
func (p *projectSync) pull(ctx context.Context) error {
	var deferred []string
	for batch := range slices.Chunk(p.pending, batchSize) {
		received, err := p.fetchDocuments(ctx, batch)
		if err != nil {
			return err
		}
		err = p.store.Transact(func(tx *store.Store) error {
			for _, in := range received {
				if err := p.receive(tx, in); errors.Is(err, errInOtherProject) {
					deferred = append(deferred, in.id)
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
	p.pending = deferred
	return nil
}

// incoming is a memory as the remote has it.
type incoming struct {
	document
	id   string
	blob string // empty if its file was deleted
}

// fetchDocuments reads and checks files. Those that fail are skipped.
func (p *projectSync) fetchDocuments(ctx context.Context, ids []string) ([]incoming, error) {
	var received []incoming
	var wanted, blobs []string
	for _, id := range ids {
		file, there := p.folder.files[id]
		if !there {
			received = append(received, incoming{id: id})
		} else if err := file.checkReadable(); err != nil {
			p.skip(p.folder.path(id), err)
		} else {
			wanted, blobs = append(wanted, id), append(blobs, file.blob)
		}
	}
	contents, err := p.clone.read(ctx, blobs)
	if err != nil {
		return nil, err
	}
	for i, content := range contents {
		if d, err := decode(content); err != nil {
			p.skip(p.folder.path(wanted[i]), err)
		} else {
			received = append(received, incoming{d, wanted[i], blobs[i]})
		}
	}
	return received, nil
}

// receive applies one remote change to the store, and updates the memory's base.
func (p *projectSync) receive(tx *store.Store, in incoming) error {
	base := p.bases[in.id]
	m, err := tx.Memory(in.id)
	if err != nil && memory.CodeOf(err) != memory.NotFound {
		return err
	}
	isErased, err := tx.Erased(in.id)
	if err != nil {
		return err
	}
	inProject := m.Project == p.project.ID
	wasRemoved := base.Blob == "" || base.StateDigest == string(moved)

	switch {
	case in.State == erased:
		return p.receiveErasure(tx, in, m)
	case in.blob == "" || in.State == moved:
		return p.receiveRemoval(tx, in, m)
	case isErased:
		// Only save the base, so that push replaces the file with a tombstone.
		return p.saveBase(tx, in.id, store.Base{Blob: in.blob, StateDigest: in.stateDigest()})
	case m.ID != "" && !inProject && base.LocalDigest != "" && !wasRemoved:
		return p.receiveForMovedAway(tx, in, base)
	case m.ID != "" && !inProject:
		if base, err = p.baseOfMoved(tx, m); err != nil {
			return err
		}
		m.Project = p.project.ID
	case inProject && wasRemoved && base.Version == m.Version:
		base.StateDigest = statusOf(m).stateDigest() // the file is back, so let its status replace the removal's
	}
	return p.merge(tx, in, m, base)
}

// receiveErasure erases a memory that is in this project, or that was in this remote folder
// before it was moved. A remote cannot erase any other. If there is no such memory, its id
// is still recorded as erased, so that no import brings it back.
func (p *projectSync) receiveErasure(tx *store.Store, in incoming, m memory.Memory) error {
	known := m.ID != ""
	if !known || m.Project == p.project.ID || p.bases[in.id].LocalDigest != "" {
		if err := tx.Erase(store.Selection{Memories: []string{in.id}}); err != nil {
			return err
		}
		if p.sawErasure = true; known {
			p.Erased = true
			p.counts().Received++
			p.counts().Erased++
		}
	}
	return p.saveBase(tx, in.id, store.Base{Blob: in.blob, StateDigest: string(erased)})
}

// receiveRemoval archives a memory that was moved to another project, and forgets one
// whose file was deleted. Both can be undone.
func (p *projectSync) receiveRemoval(tx *store.Store, in incoming, m memory.Memory) (err error) {
	base := p.bases[in.id]
	base.Blob, base.StateDigest = in.blob, string(in.State)
	if m.Project != p.project.ID {
		return p.saveBase(tx, in.id, base)
	}
	p.counts().Received++
	state := memory.Forgotten
	if in.State == moved {
		state = leastActive(m.State, memory.Archived)
	}
	p.recordRetirement(m, state)
	m.State = state
	if m, err = tx.SaveMemory(m, memory.BySync); err != nil {
		return err
	}
	base.Version = m.Version
	return p.saveBase(tx, in.id, base)
}

// receiveForMovedAway handles a change to a memory that has been moved out of the project
// here, which the remote does not know yet. The move holds. A changed text stays in
// this project as a memory of its own, since a remote may not write to any other.
func (p *projectSync) receiveForMovedAway(tx *store.Store, in incoming, base store.Base) error {
	if in.digest() != base.RemoteDigest {
		edited := memory.Memory{ID: in.id, Project: p.project.ID, State: in.State, SupersededBy: in.SupersededBy}
		saved, err := p.saveCopy(tx, p.applyRemoteText(in, edited))
		if err != nil {
			return err
		}
		if saved {
			p.counts().Received++
		}
	}
	base.Blob, base.RemoteDigest = in.blob, in.digest()
	return p.saveBase(tx, in.id, base)
}

// baseOfMoved returns the base of a memory that is in another local project. That project's
// folder in this remote must say that the memory has moved, or be about to receive it.
// Otherwise it returns errInOtherProject, so that a remote cannot take any memory it likes.
func (p *projectSync) baseOfMoved(tx *store.Store, m memory.Memory) (store.Base, error) {
	base, err := tx.FindBase(p.Remote, m.Project, m.ID)
	switch {
	case err != nil:
		return base, err
	case p.project.ID == memory.Global:
	case base.StateDigest == string(moved) && base.Version == m.Version:
		base.StateDigest = statusOf(m).stateDigest() // receiveRemoval archived it, which is not a local change
		return base, nil
	case p.wouldAdd(m): // as when two machines have moved it. The first to push decides where it is
		return base, nil
	}
	return base, errInOtherProject
}

// wouldAdd reports whether the push would put a memory in a remote folder that does not hold it now.
func (r *remoteSync) wouldAdd(m memory.Memory) (sends bool) {
	for _, p := range r.projects {
		if p.project.ID != m.Project {
			continue
		}
		file, there := p.folder.files[m.ID]
		if base := p.bases[m.ID]; there && (base.Blob != file.blob || base.StateDigest != string(moved)) {
			return false
		}
		sends = p.sends
	}
	return sends
}
