package gitsync

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Preview returns the memories that sharing a project through a remote would send,
// with their text as it would be sent.
func (s *Syncer) Preview(p memory.Project, remote string) ([]memory.Memory, error) {
	if err := checkShareable(p, remote); err != nil {
		return nil, err
	}
	memories, err := s.toSend(p, remote)
	if err != nil {
		return nil, err
	}
	waiting, found, err := findWaitingProject(s.store, p, remote)
	if err != nil || !found {
		return memories, err
	}
	more, err := s.toSend(waiting, remote)
	return append(memories, more...), err
}

func (s *Syncer) toSend(p memory.Project, remote string) ([]memory.Memory, error) {
	shares, err := s.store.Shares()
	if err != nil {
		return nil, err
	}
	share := store.Share{Project: p.ID, Remote: remote}
	if i := slices.IndexFunc(shares, func(s store.Share) bool { return s.Project == p.ID && s.Remote == remote }); i >= 0 {
		share = shares[i]
	}
	changed, err := s.store.ChangedSinceBase(share, true)
	if err != nil {
		return nil, err
	}
	bases, err := s.store.Bases(share.ID)
	if err != nil {
		return nil, err
	}
	memories := []memory.Memory{}
	paths := newPathRewriter(p)
	for _, m := range changed {
		d := paths.document(m)
		if d.digest() == bases[m.ID].LocalDigest {
			continue
		}
		preview := memory.Memory{ID: m.ID, Project: p.ID, ProjectName: p.Name, State: m.State, Created: m.Created, Updated: m.Updated}
		memories = append(memories, d.applyTo(preview))
	}
	return memories, nil
}

// Share makes a project send its memories to a remote, and to no other. If that remote
// has brought a waiting project for the same repository, it is merged into this one.
func (s *Syncer) Share(p memory.Project, remote string) error {
	if err := checkShareable(p, remote); err != nil {
		return err
	}
	return s.setRemote(p, remote)
}

// ShareAndSync is Share followed by Sync. If ctx is cancelled before the sync with that
// remote has ended, the project's sharing is put back as it was.
func (s *Syncer) ShareAndSync(ctx context.Context, p memory.Project, remote string, env ...string) ([]Result, error) {
	before, err := s.store.Shares()
	if err != nil {
		return nil, err
	}
	if err := s.Share(p, remote); err != nil {
		return nil, err
	}
	results, err := s.Sync(ctx, env...)
	synced := slices.ContainsFunc(results, func(r Result) bool { return r.Remote == remote && r.Err == nil })
	if ctx.Err() != nil && !synced {
		err = errors.Join(err, s.revertShares(p, before))
	}
	return results, err
}

// revertShares turns a project's shares on or off as they were before. A new one is
// deleted or, if it has a remote folder by now, turned off.
func (s *Syncer) revertShares(p memory.Project, before []store.Share) error {
	s.interruptAndLock()
	defer s.mu.Unlock()
	return s.store.Transact(func(tx *store.Store) error {
		shares, err := tx.Shares()
		if err != nil {
			return err
		}
		for _, share := range slices.DeleteFunc(shares, func(s store.Share) bool { return s.Project != p.ID }) {
			share.Sends, share.Off = false, true
			i := slices.IndexFunc(before, func(old store.Share) bool { return old.ID == share.ID })
			if i >= 0 {
				share.Sends, share.Off = before[i].Sends, before[i].Off
			}
			if i < 0 && share.Folder == "" {
				err = tx.DeleteShare(share.ID)
			} else {
				err = tx.SaveShare(share)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Unshare stops a project's sending and receiving. The remote keeps what it has.
func (s *Syncer) Unshare(p memory.Project) error { return s.setRemote(p, "") }

// setRemote turns on a project's shares of one remote, and turns off the rest. Those are
// kept, so that sharing can resume and no other project gets their remote folders.
func (s *Syncer) setRemote(p memory.Project, remote string) error {
	s.interruptAndLock()
	defer s.mu.Unlock()
	return s.store.Transact(func(tx *store.Store) error {
		waiting, found, err := findWaitingProject(tx, p, remote)
		if err != nil {
			return err
		}
		if found {
			if err := mergeProject(tx, waiting, p); err != nil {
				return err
			}
		}
		shares, err := tx.Shares()
		if err != nil {
			return err
		}
		shares = slices.DeleteFunc(shares, func(s store.Share) bool { return s.Project != p.ID })
		if remote != "" && !slices.ContainsFunc(shares, func(s store.Share) bool { return s.Remote == remote }) {
			shares = append(shares, store.Share{ID: memory.NewID(), Project: p.ID, Remote: remote})
		}
		for _, share := range shares {
			share.Sends = share.Remote == remote
			share.Off = !share.Sends
			if err := tx.SaveShare(share); err != nil {
				return err
			}
		}
		return nil
	})
}

func checkShareable(p memory.Project, remote string) error {
	hasPassword := false
	if address, err := url.Parse(remote); err == nil {
		_, hasPassword = address.User.Password()
	}
	switch {
	case p.Sealed:
		return memory.Errorf(memory.Invalid, "The project %s is sealed, so it is not shared. Unseal it first.", p.Name)
	case !isRemote(remote):
		return memory.Errorf(memory.Invalid, "That is not a git remote. Give an address such as git@example.com:me/memory.git, or a folder's absolute path.")
	case hasPassword || redact.Text(remote) != remote:
		return memory.Errorf(memory.Invalid, "The address holds a credential, which jiyi does not store. Leave it out, and use SSH or git's credential helper.")
	}
	return nil
}

// isRemote reports whether a text is a URL, host:path or an absolute folder, and is
// safe to pass to git as an argument.
func isRemote(remote string) bool {
	if strings.HasPrefix(remote, "-") || strings.ContainsAny(remote, "\x00\n\r") {
		return false
	}
	host, _, hasColon := strings.Cut(remote, ":")
	return hasColon && !strings.Contains(host, "/") || filepath.IsAbs(remote)
}

// active returns the shares that are on, and whose project is not sealed.
func (s *Syncer) active() ([]store.Share, error) {
	shares, err := s.store.Shares()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(shares, func(share store.Share) bool {
		p, err := s.store.Project(share.Project)
		return share.Off || err != nil || p.Sealed
	}), nil
}

// Shares returns each shared project with its remote and the outcome of its last sync.
func (s *Syncer) Shares() ([]memory.Share, error) {
	active, err := s.active()
	if err != nil {
		return nil, err
	}
	shares := []memory.Share{}
	for _, share := range active {
		if i := slices.IndexFunc(shares, func(s memory.Share) bool { return s.Project == share.Project }); i >= 0 {
			shares[i].Sends = shares[i].Sends || share.Sends
			continue
		}
		p, err := s.store.Project(share.Project)
		if err != nil {
			return nil, err
		}
		last, err := s.store.Activity(Task, share.Remote)
		if err != nil {
			return nil, err
		}
		shares = append(shares, memory.Share{
			Project: p.ID, Name: p.Name, Remote: share.Remote, Sends: share.Sends,
			Waiting: isWaiting(p), Synced: share.Synced, Error: last.Error,
		})
	}
	return shares, nil
}

// isWaiting reports whether a project was received from a remote and has no local folder yet.
func isWaiting(p memory.Project) bool { return p.ID != memory.Global && len(p.Folders) == 0 }
