package gitsync

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// outgoing is a file to push, and the base to save once it is pushed.
type outgoing struct {
	from    *projectSync
	id      string
	content []byte // nil if only the base needs updating
	base    store.Base
}

// push sends every local change in one commit.
func (r *remoteSync) push(ctx context.Context) error {
	var changes []outgoing
	files := map[string][]byte{}
	for _, p := range r.projects {
		for _, id := range p.pending {
			if p.bases[id].Memory == "" {
				r.skip(p.folder.path(id), errInOtherProject)
			}
		}
		if !p.sends {
			continue
		}
		own, err := p.localChanges()
		if err != nil {
			return err
		}
		changes = append(changes, own...)
		if p.folder.Format == 0 { // the folder has no infoFile yet
			info, err := toml.Marshal(infoOf(p.project))
			if err != nil {
				return err
			}
			files[path.Join(topFolder, p.folder.key, infoFile)] = info
		}
	}
	for _, d := range changes {
		if d.content != nil {
			files[d.from.folder.path(d.id)] = d.content
		}
	}

	var blobs map[string]string
	if len(files) > 0 {
		commit, written, err := r.clone.commit(ctx, r.author, fmt.Sprintf("Sync memories (%d files)", len(files)), files)
		if err != nil {
			return err
		}
		if err := r.clone.push(ctx, commit); err != nil {
			return pushError{err}
		}
		r.clone.tip, blobs = commit, written
	}
	return r.saveBases(changes, blobs)
}

// saveBases records what was pushed. If the process is killed first, the next sync finds
// both sides equal, and records it then.
func (r *remoteSync) saveBases(changes []outgoing, blobs map[string]string) error {
	for _, p := range r.projects {
		if err := r.store.SetShareTip(p.share.ID, r.clone.tip); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(changes, batchSize) {
		err := r.store.Transact(func(tx *store.Store) error {
			for _, d := range batch {
				if d.content != nil {
					d.base.Blob = blobs[d.from.folder.path(d.id)]
					d.from.counts().Sent++
				}
				if err := d.from.saveBase(tx, d.id, d.base); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// localChanges returns the memories that have changed here since their base.
func (p *projectSync) localChanges() ([]outgoing, error) {
	changed, err := p.store.ChangedSinceBase(p.share, p.sendsNew)
	if err != nil {
		return nil, err
	}
	var changes []outgoing
	for _, m := range changed {
		if !isSafeName(m.ID) {
			p.skip(p.folder.path(m.ID), errNotMemoryFile)
			continue
		}
		d, err := p.outgoingFor(m)
		if err != nil {
			return nil, err
		}
		changes = append(changes, d)
	}
	tombstones, err := p.tombstones()
	if err != nil {
		return nil, err
	}
	return append(changes, tombstones...), nil
}

// tombstones returns a tombstone for each memory that was erased here, or moved out of the project.
func (p *projectSync) tombstones() ([]outgoing, error) {
	var changes []outgoing
	gone, err := p.store.GoneSinceBase(p.share)
	if err != nil {
		return nil, err
	}
	for id, isErased := range gone {
		base, tombstone := p.bases[id], status{State: moved}
		if isErased {
			base, tombstone = store.Base{StateDigest: base.StateDigest}, status{State: erased}
		}
		if base.StateDigest == tombstone.stateDigest() || base.StateDigest == string(erased) {
			continue
		}
		content, err := document{status: tombstone}.encode()
		if err != nil {
			return nil, err
		}
		base.Version, base.StateDigest = "", tombstone.stateDigest()
		changes = append(changes, outgoing{p, id, content, base})
	}
	return changes, nil
}

func (p *projectSync) outgoingFor(m memory.Memory) (outgoing, error) {
	d := p.paths.document(m)
	base := p.bases[m.ID]
	base.Version = m.Version
	if d.matches(base) {
		return outgoing{from: p, id: m.ID, base: base}, nil
	}
	versions, err := p.store.Versions(m.ID)
	if err != nil {
		return outgoing{}, err
	}
	d.Author = p.authorOf(m, versions)
	content, err := d.encode()
	if err != nil {
		return outgoing{}, err
	}
	base.RemoteDigest, base.LocalDigest = d.digest(), d.digest()
	base.StateDigest = d.stateDigest()
	base.Evidence = d.evidenceDigest()
	return outgoing{p, m.ID, content, base}, nil
}
