// Package gitsync exchanges memories with other machines through a git remote.
//
// Git only carries files. For each memory the store keeps a Base, what both
// sides last agreed on, and a three-way merge against it needs no clock. The
// remote's history stays linear: a sync merges what has arrived into the store,
// commits what differs on top, and starts over if someone else pushed first.
package gitsync

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Task names the activity of syncing, whose subjects are remotes.
const Task = "sync"

const (
	attempts  = 4   // at pushing, while others keep getting there first
	batchSize = 200 // memories to a transaction, so that no other write waits long
)

// Syncer syncs one store. It is safe for concurrent use.
type Syncer struct {
	store  *store.Store
	clones string
	mu     sync.Mutex
	latest atomic.Pointer[[]Result]
}

// New returns a syncer that keeps its clones in a folder.
func New(s *store.Store, clones string) *Syncer { return &Syncer{store: s, clones: clones} }

// Sync pulls from, merges with and pushes to each remote that a project is shared
// through. A remote that fails says so in its result, and holds up no other.
func (s *Syncer) Sync(ctx context.Context) ([]Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shares, err := s.active()
	if err != nil {
		return nil, err
	}
	var results []Result
	for _, share := range shares {
		if slices.ContainsFunc(results, func(r Result) bool { return r.Remote == share.Remote }) {
			continue
		}
		r := &round{store: s.store, me: whoAmI(ctx)}
		r.Remote = share.Remote
		if r.Err = r.run(ctx, s.cloneDir(share.Remote)); r.Err != nil {
			err = s.store.RecordFailure(Task, share.Remote, r.Err)
		} else {
			err = errors.Join(s.store.RecordSuccess(Task, share.Remote), s.store.MarkSynced(share.Remote))
		}
		if err != nil {
			return results, err
		}
		results = append(results, r.Result)
	}
	s.latest.Store(&results)
	return results, nil
}

// Latest returns the results of this syncer's last Sync, if it has made one.
func (s *Syncer) Latest() []Result {
	if results := s.latest.Load(); results != nil {
		return *results
	}
	return nil
}

func (s *Syncer) cloneDir(remote string) string {
	sum := sha256.Sum256([]byte(remote))
	return filepath.Join(s.clones, hex.EncodeToString(sum[:6]))
}

// DropClones deletes the clones, which hold whatever was ever shared. The next
// sync fetches them again.
func (s *Syncer) DropClones() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return os.RemoveAll(s.clones)
}

// Result is how the sync with one remote went.
type Result struct {
	memory.SyncResult
	Erased bool // memories were erased here, so the store wants scrubbing
	Err    error
}

// round is one sync with one remote.
type round struct {
	Result
	store *store.Store
	me    identity
	clone *clone
}

func (r *round) run(ctx context.Context, dir string) (err error) {
	r.clone, err = openClone(ctx, dir, r.Remote)
	defer func() {
		if ctx.Err() == nil { // else git was killed, and may have left its locks
			r.clone.release()
		}
	}()
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		err := r.exchange(ctx)
		rejection, rejected := errors.AsType[pushError](err)
		if !rejected {
			return err
		}
		stale := r.clone.tip
		if attempt == attempts || r.clone.fetch(ctx) != nil || r.clone.tip == stale {
			return rejection.error
		}
	}
}

// pushError is a failed push, which may only have lost a race.
type pushError struct{ error }

// exchange merges the clone's tip into the store, and pushes what differs.
func (r *round) exchange(ctx context.Context) error {
	r.Skipped = nil
	shelves, err := readShelves(ctx, r.clone, r.skip)
	if err != nil {
		return err
	}
	var shares []store.Share
	err = r.store.Transact(func(tx *store.Store) (err error) {
		shares, err = r.link(tx, shelves)
		return err
	})
	if err != nil {
		return err
	}
	pairs, err := r.pair(ctx, shares, shelves)
	if err != nil {
		return err
	}
	// A memory that moved is let go by one project before another takes it, so
	// what one pass had to leave is offered a second.
	for range 2 {
		for _, p := range pairs {
			if err := p.pull(ctx); err != nil {
				return err
			}
		}
	}
	return r.push(ctx, pairs)
}

func (r *round) skip(path string, why error) {
	const mostListed = 50
	skipped := memory.SkippedFile{Path: plainName(path), Reason: why.Error()}
	if len(r.Skipped) < mostListed && !slices.Contains(r.Skipped, skipped) {
		r.Skipped = append(r.Skipped, skipped)
	}
}
