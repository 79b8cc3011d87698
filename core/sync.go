package core

import (
	"context"
	"errors"
	"slices"

	"jiyi/core/internal/gitsync"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Sync exchanges memories with every remote. One that fails says so in its result.
func (c *Core) Sync(ctx context.Context) ([]memory.SyncResult, error) {
	return c.SyncWith(ctx, memory.SyncRequest{})
}

// SyncWith is Sync with options.
func (c *Core) SyncWith(ctx context.Context, request memory.SyncRequest) ([]memory.SyncResult, error) {
	results, err := c.runSync(ctx, request)
	if slices.ContainsFunc(results, func(r gitsync.Result) bool { return r.Erased }) {
		err = errors.Join(err, c.scrub(ctx)) // even after a failure, since the next sync would not
	}
	return resultsOf(results, i18n.Of(ctx)), err
}

func (c *Core) runSync(ctx context.Context, request memory.SyncRequest) ([]gitsync.Result, error) {
	if request.Project == "" {
		return c.sync.Sync(ctx, request.Environment...)
	}
	p, err := c.ensureProject(request.Project)
	if err != nil {
		return nil, err
	}
	return c.sync.ShareAndSync(ctx, p, request.Remote, request.Environment...)
}

// LatestSync returns the results of the last Sync since the store was opened.
func (c *Core) LatestSync(ctx context.Context) []memory.SyncResult {
	return resultsOf(c.sync.Latest(), i18n.Of(ctx))
}

func resultsOf(synced []gitsync.Result, lang i18n.Lang) []memory.SyncResult {
	results := make([]memory.SyncResult, len(synced))
	for i, r := range synced {
		if results[i] = r.SyncResult; r.Err != nil {
			results[i].Error = lang.Error(r.Err)
		}
	}
	return results
}

// Shares returns the projects that go through a remote.
func (c *Core) Shares() ([]memory.Share, error) { return c.sync.Shares() }

// PreviewShare returns what sharing a project through a remote would send, as it would leave.
func (c *Core) PreviewShare(project, remote string) ([]memory.Memory, error) {
	p, err := c.Project(project)
	if err != nil {
		return nil, err
	}
	return c.sync.Preview(p, remote)
}

// Share lets the next Sync send a project's memories to a remote.
func (c *Core) Share(project, remote string) error {
	p, err := c.ensureProject(project)
	if err != nil {
		return err
	}
	return c.sync.Share(p, remote)
}

// Unshare stops a project's sending and receiving.
func (c *Core) Unshare(project string) error {
	p, err := c.Project(project)
	if err != nil {
		return err
	}
	return c.sync.Unshare(p)
}

// SyncConflicts returns the memories that two machines changed, in one project or
// in all for "", until the user settles them.
func (c *Core) SyncConflicts(project string) ([]memory.SyncConflict, error) {
	f, err := c.resolve(memory.Filter{Project: project})
	if err != nil {
		return nil, err
	}
	setAside, err := c.store.Conflicts(f.Project)
	if err != nil {
		return nil, err
	}
	disagreements := make([]memory.SyncConflict, len(setAside))
	for i, m := range setAside {
		disagreements[i].SetAside = m
		if disagreements[i].Kept, err = c.store.Memory(m.ConflictsWith); err != nil {
			return nil, err
		}
	}
	return disagreements, nil
}

// ResolveConflict ends the disagreement of a memory that was set aside. The version with
// the id winner supersedes the other; with any other winner, both stay.
func (c *Core) ResolveConflict(setAside, winner string) error {
	return c.store.Transact(func(tx *store.Store) error { return gitsync.ResolveConflict(tx, setAside, winner) })
}
