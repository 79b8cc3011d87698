package gitsync

import (
	"context"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// pair is a project here and its shelf there.
type pair struct {
	*round
	share    store.Share
	project  memory.Project
	portable portable
	shelf    *shelf
	bases    map[string]store.Base // by memory id
	sends    bool                  // the user has agreed that the project's memories leave
	takesNew bool                  // the project's first shelf, if merging has left it several
	pending  []string              // ids whose files have changed and are not merged yet
}

// pair loads the shares that are in force.
func (r *round) pair(ctx context.Context, shares []store.Share, shelves map[string]*shelf) ([]*pair, error) {
	var pairs []*pair
	for _, share := range shares {
		project, err := r.store.Project(share.Project)
		if err != nil {
			return nil, err
		}
		if share.Off || project.Sealed {
			continue
		}
		p := &pair{round: r, share: share, project: project, portable: portableOf(project), shelf: shelves[share.Shelf]}
		if p.shelf == nil {
			p.shelf = &shelf{key: share.Shelf}
		}
		p.sends = slices.ContainsFunc(shares, func(s store.Share) bool { return s.Project == project.ID && s.Sends })
		p.takesNew = !slices.ContainsFunc(pairs, func(other *pair) bool { return other.project.ID == project.ID })
		if err := p.loadBases(ctx); err != nil {
			return nil, err
		}
		pairs = append(pairs, p)
		p.tally().Sends = p.sends
	}
	return pairs, nil
}

// loadBases finds what has changed in the remote. If its history was rewritten,
// nothing counts as agreed any more: every difference keeps both sides.
func (p *pair) loadBases(ctx context.Context) (err error) {
	if p.share.Tip != "" && !p.clone.descendsFrom(ctx, p.share.Tip) {
		if err := p.store.ClearBases(p.share.ID); err != nil {
			return err
		}
	}
	if err := p.store.SetShareTip(p.share.ID, p.clone.tip); err != nil {
		return err
	}
	if p.bases, err = p.store.Bases(p.share.ID); err != nil {
		return err
	}
	for id, file := range p.shelf.files {
		if file.blob != p.bases[id].Blob {
			p.pending = append(p.pending, id)
		}
	}
	for id, base := range p.bases {
		if _, there := p.shelf.files[id]; !there && base.Blob != "" {
			p.pending = append(p.pending, id)
		}
	}
	slices.Sort(p.pending)
	return nil
}

// tally returns the project's line of the result.
func (p *pair) tally() *memory.SyncedProject {
	i := slices.IndexFunc(p.Projects, func(line memory.SyncedProject) bool { return line.Project == p.project.ID })
	if i < 0 {
		i = len(p.Projects)
		p.Projects = append(p.Projects, memory.SyncedProject{Project: p.project.ID, Name: p.project.Name, Waiting: waiting(p.project)})
	}
	return &p.Projects[i]
}

func (p *pair) saveBase(tx *store.Store, id string, base store.Base) error {
	base.Share, base.Memory = p.share.ID, id
	p.bases[id] = base
	return tx.SaveBase(base)
}
