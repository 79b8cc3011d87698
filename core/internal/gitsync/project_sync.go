package gitsync

import (
	"context"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// projectSync syncs one local project with one of its folders in the remote.
type projectSync struct {
	*remoteSync
	share    store.Share
	project  memory.Project
	paths    pathRewriter
	folder   *remoteProject
	bases    map[string]store.Base // by memory id
	sends    bool                  // the user has agreed to send the project's memories
	sendsNew bool                  // new memories go to this folder; a merged project can have several
	pending  []string              // ids whose files have changed and are not merged yet
}

// loadProjects returns a projectSync for each share that is on and not sealed.
func (r *remoteSync) loadProjects(ctx context.Context, shares []store.Share, folders map[string]*remoteProject) ([]*projectSync, error) {
	var projects []*projectSync
	for _, share := range shares {
		project, err := r.store.Project(share.Project)
		if err != nil {
			return nil, err
		}
		if share.Off || project.Sealed {
			continue
		}
		p := &projectSync{remoteSync: r, share: share, project: project, paths: newPathRewriter(project)}
		p.folder = folders[share.Folder]
		if p.folder == nil {
			p.folder = &remoteProject{key: share.Folder}
		}
		p.sends = slices.ContainsFunc(shares, func(s store.Share) bool { return s.Project == project.ID && s.Sends })
		p.sendsNew = !slices.ContainsFunc(projects, func(other *projectSync) bool { return other.project.ID == project.ID })
		if err := p.loadBases(ctx); err != nil {
			return nil, err
		}
		projects = append(projects, p)
		p.counts().Sends = p.sends
	}
	return projects, nil
}

// loadBases loads the bases, and lists the remote files that differ from them. If the remote's
// history was rewritten, it drops the bases, so every difference becomes a conflict.
func (p *projectSync) loadBases(ctx context.Context) (err error) {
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
	for id, file := range p.folder.files {
		if file.blob != p.bases[id].Blob {
			p.pending = append(p.pending, id)
		}
	}
	for id, base := range p.bases {
		if _, there := p.folder.files[id]; !there && base.Blob != "" {
			p.pending = append(p.pending, id)
		}
	}
	slices.Sort(p.pending)
	return nil
}

// counts returns the project's entry in the result.
func (p *projectSync) counts() *memory.SyncedProject {
	i := slices.IndexFunc(p.Projects, func(s memory.SyncedProject) bool { return s.Project == p.project.ID })
	if i < 0 {
		i = len(p.Projects)
		added := memory.SyncedProject{Project: p.project.ID, Name: p.project.Name, Waiting: isWaiting(p.project)}
		p.Projects = append(p.Projects, added)
	}
	return &p.Projects[i]
}

func (p *projectSync) saveBase(tx *store.Store, id string, base store.Base) error {
	base.Share, base.Memory = p.share.ID, id
	p.bases[id] = base
	return tx.SaveBase(base)
}
