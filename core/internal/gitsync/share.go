package gitsync

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Preview returns the memories that sharing a project through a remote would
// send, as they would leave.
func (s *Syncer) Preview(p memory.Project, remote string) ([]memory.Memory, error) {
	if err := shareable(p, remote); err != nil {
		return nil, err
	}
	leaving, err := s.leaving(p, remote)
	if err != nil {
		return nil, err
	}
	arrival, found, err := arrivalOf(s.store, p, remote)
	if err != nil || !found {
		return leaving, err
	}
	more, err := s.leaving(arrival, remote)
	return append(leaving, more...), err
}

func (s *Syncer) leaving(p memory.Project, remote string) ([]memory.Memory, error) {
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
	leaving, out := []memory.Memory{}, portableOf(p)
	for _, m := range changed {
		if d := out.document(m); d.digest() != bases[m.ID].OurText {
			leaving = append(leaving, d.onto(memory.Memory{ID: m.ID, Project: p.ID, ProjectName: p.Name, State: m.State, Created: m.Created, Updated: m.Updated}))
		}
	}
	return leaving, err
}

// Share lets a project's memories leave for a remote, and for no other. It takes
// over the project that waits for this repository, if that remote has brought one.
func (s *Syncer) Share(p memory.Project, remote string) error {
	if err := shareable(p, remote); err != nil {
		return err
	}
	return s.choose(p, remote)
}

// Unshare stops a project's sending and receiving. The remote keeps what it has.
func (s *Syncer) Unshare(p memory.Project) error { return s.choose(p, "") }

// choose turns on a project's shares of one remote, and off the rest. They are
// kept, so that sharing again carries on, and their shelves go to no one else.
func (s *Syncer) choose(p memory.Project, remote string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.store.Transact(func(tx *store.Store) error {
		arrival, found, err := arrivalOf(tx, p, remote)
		if found {
			err = adopt(tx, arrival, p)
		}
		if err != nil {
			return err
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
			share.Sends, share.Off = share.Remote == remote, share.Remote != remote
			if err := tx.SaveShare(share); err != nil {
				return err
			}
		}
		return nil
	})
}

func shareable(p memory.Project, remote string) error {
	hasPassword := false
	if address, err := url.Parse(remote); err == nil {
		_, hasPassword = address.User.Password()
	}
	switch {
	case p.Sealed:
		return memory.Errorf(memory.Invalid, "The project %s is sealed, so it is not shared. Unseal it first.", p.Name)
	case !isAddress(remote) && !filepath.IsAbs(remote) || strings.HasPrefix(remote, "-") || strings.ContainsAny(remote, "\x00\n\r"):
		return memory.Errorf(memory.Invalid, "That is not a git remote. Give an address such as git@example.com:me/memory.git, or a folder's whole path.")
	case hasPassword || redact.Text(remote) != remote:
		return memory.Errorf(memory.Invalid, "The address holds a credential, which jiyi does not store. Leave it out, and use SSH or git's credential helper.")
	}
	return nil
}

// isAddress tells a URL, or host:path, from a folder.
func isAddress(remote string) bool {
	host, _, found := strings.Cut(remote, ":")
	return found && !strings.Contains(host, "/")
}

// active returns the shares that are in force.
func (s *Syncer) active() ([]store.Share, error) {
	shares, err := s.store.Shares()
	return slices.DeleteFunc(shares, func(share store.Share) bool {
		p, err := s.store.Project(share.Project)
		return share.Off || err != nil || p.Sealed
	}), err
}

// Shares returns which project goes through which remote, and how that last went.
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
			Waiting: waiting(p), Synced: share.Synced, Error: last.Error,
		})
	}
	return shares, nil
}

// waiting reports whether a project has arrived and has no folder here yet.
func waiting(p memory.Project) bool { return p.ID != memory.Global && len(p.Folders) == 0 }
