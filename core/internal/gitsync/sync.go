// Package gitsync exchanges memories with other machines through a git remote.
//
// Git only transports files; this package merges them. For each memory the store keeps
// a Base, its state at the last sync, so a three-way merge needs no clock. The remote's
// history stays linear: a sync merges the remote's changes into the store, commits the
// local changes on top, and starts over if another machine pushed first.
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
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Task is the name under which the store records each remote's last sync.
const Task = "sync"

const (
	maxPushAttempts = 4   // a push is retried if another machine pushed first
	batchSize       = 200 // memories per transaction, so that other writes do not wait long
)

// Syncer syncs one store. It is safe for concurrent use.
type Syncer struct {
	store  *store.Store
	clones string
	mu     sync.Mutex                              // held during a sync
	stop   atomic.Pointer[context.CancelCauseFunc] // of the latest sync
	latest atomic.Pointer[[]Result]
}

// New returns a syncer that keeps its clones in a folder.
func New(s *store.Store, clones string) *Syncer { return &Syncer{store: s, clones: clones} }

// Sync pulls from, merges with and pushes to each remote that a project is shared
// through. If one remote fails, its result has the error, and the others are still synced.
// git runs in the environment env or, without one, in this process's.
func (s *Syncer) Sync(ctx context.Context, env ...string) ([]Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.stop.Store(&stop)
	runner := newGitRunner(env)
	shares, err := s.active()
	if err != nil {
		return nil, err
	}
	var results []Result
	for _, share := range shares {
		if slices.ContainsFunc(results, func(r Result) bool { return r.Remote == share.Remote }) {
			continue
		}
		r := &remoteSync{store: s.store, author: runner.identity(ctx), retired: map[string]bool{}}
		r.Remote = share.Remote
		r.Err = r.run(ctx, runner, s.cloneDir(share.Remote))
		if r.Err != nil && ctx.Err() != nil { // the remote is not at fault
			return append(results, r.Result), context.Cause(ctx)
		}
		if err := s.recordResult(r.Result); err != nil {
			return results, err
		}
		results = append(results, r.Result)
	}
	s.latest.Store(&results)
	return results, nil
}

// interruptAndLock takes mu. It stops a running sync first, since that may be waiting for
// a remote that does not answer.
func (s *Syncer) interruptAndLock() {
	for !s.mu.TryLock() {
		if stop := s.stop.Load(); stop != nil {
			(*stop)(memory.Errorf(memory.Conflict, "The sync was stopped, because sharing was changed or something was erased. Nothing is lost. Sync again."))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (s *Syncer) recordResult(r Result) error {
	if r.Err != nil {
		return s.store.RecordFailure(Task, r.Remote, r.Err)
	}
	if err := s.store.RecordSuccess(Task, r.Remote); err != nil {
		return err
	}
	return s.store.MarkSynced(r.Remote)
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
	s.interruptAndLock()
	defer s.mu.Unlock()
	return os.RemoveAll(s.clones)
}

// Result is the outcome of a sync with one remote.
type Result struct {
	memory.SyncResult
	Erased bool // memories were erased here, so the caller should scrub the store's files
	Err    error
}

// remoteSync is one sync with one remote.
type remoteSync struct {
	Result
	store   *store.Store
	author  identity
	clone   *clone
	retired map[string]bool // ids of the active memories that this sync has taken out of use

	projects   []*projectSync
	sawErasure bool // a memory turned out to be erased, whether it was here or not
}

func (r *remoteSync) run(ctx context.Context, runner gitRunner, dir string) (err error) {
	r.clone, err = openClone(ctx, runner, dir, r.Remote)
	defer func() {
		if ctx.Err() == nil { // otherwise git was killed, and may have left lock files
			r.clone.release()
		}
	}()
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		err := r.pullAndPush(ctx)
		rejection, rejected := errors.AsType[pushError](err)
		if !rejected {
			return err
		}
		// Retry only if the remote has new commits. Otherwise the push failed for another reason.
		oldTip := r.clone.tip
		if attempt == maxPushAttempts || r.clone.fetch(ctx) != nil || r.clone.tip == oldTip {
			return rejection.error
		}
	}
}

// pushError is a failed push, which may succeed after a fetch.
type pushError struct{ error }

// pullAndPush merges the clone's tip into the store, and pushes the local changes.
func (r *remoteSync) pullAndPush(ctx context.Context) error {
	r.Skipped = nil
	folders, err := readRemoteProjects(ctx, r.clone, r.skip)
	if err != nil {
		return err
	}
	var shares []store.Share
	err = r.store.Transact(func(tx *store.Store) (err error) {
		shares, err = r.link(tx, folders)
		return err
	})
	if err != nil {
		return err
	}
	if r.projects, err = r.loadProjects(ctx, shares, folders); err != nil {
		return err
	}
	// Two passes: a moved memory can enter its new project only after the old project
	// has pulled its removal, and the new project may come first.
	for range 2 {
		for _, p := range r.projects {
			if err := p.pull(ctx); err != nil {
				return err
			}
		}
	}
	if r.sawErasure {
		erased, err := EraseCopiedVersions(r.store)
		if err != nil {
			return err
		}
		r.Erased = r.Erased || erased
	}
	if err := r.checkSuperseded(); err != nil {
		return err
	}
	return r.push(ctx)
}

// skip reports a remote file that is ignored.
func (r *remoteSync) skip(path string, reason error) {
	const maxSkippedListed = 50
	skipped := memory.SkippedFile{Path: sanitizeName(path), Reason: reason.Error()}
	if len(r.Skipped) < maxSkippedListed && !slices.Contains(r.Skipped, skipped) {
		r.Skipped = append(r.Skipped, skipped)
	}
}
