package store

import (
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Proposal is a retirement that was put to the user. It holds no text.
type Proposal struct {
	ID, Project           string
	Run                   string // id of the run of tidying that made it, if one did
	Reason                memory.Reason
	Memory, MemoryVersion string
	Other, OtherVersion   string
	HeldBack              bool // Memory is not injected while this is open
	Dismissed             bool
	Created               time.Time
}

type proposalRow struct {
	Proposal
	Created types.DateTime
}

func (proposalRow) TableName() string { return "proposals" }

func (r proposalRow) record() Proposal {
	p := r.Proposal
	p.Created = r.Created.Time()
	return p
}

// isOpen matches the proposals that are unanswered, on memories that have not
// changed since. One that holds a memory back lasts as long as the other memory is
// active, so that pinning or editing that one does not bring the first back.
const isOpen = `NOT dismissed
	AND EXISTS (SELECT 1 FROM memories WHERE id = proposals.memory AND version = memory_version)
	AND (other = '' OR EXISTS (SELECT 1 FROM memories WHERE id = proposals.other
		AND project = (SELECT project FROM memories WHERE id = proposals.memory)
		AND (version = other_version OR held_back AND state = 'active' AND project = proposals.project)))`

func (s *Store) selectOpenProposals() *dbx.SelectQuery {
	return s.reader().Select().From("proposals").Where(dbx.NewExp(isOpen)).OrderBy("rowid")
}

// OpenProposals returns those of one project, or of all for "", the oldest first.
func (s *Store) OpenProposals(project string) ([]Proposal, error) {
	return selectAll[proposalRow](s.selectOpenProposals().AndWhere(ofProject(project)))
}

// OpenProposalByPrefix returns the one open proposal whose id starts with prefix.
func (s *Store) OpenProposalByPrefix(prefix string) (Proposal, error) {
	notFound := memory.Errorf(memory.NotFound, "No open proposal has the id %q; its memories may have changed. `jiyi tidy proposals` lists the open ones.", prefix)
	return selectByPrefix[proposalRow](s.selectOpenProposals(), strings.ToLower(prefix), func(p Proposal) string { return p.ID }, notFound)
}

// ProposalStatus is what has become of a proposal. It is zero for one that was never made.
type ProposalStatus struct {
	Open, HeldBack, Dismissed bool
	Run                       string
}

// ProposalStatus returns the status of the proposal with that id.
func (s *Store) ProposalStatus(id string) (status ProposalStatus, err error) {
	query := s.reader().NewQuery("SELECT " + isOpen + ", held_back, dismissed, run FROM proposals WHERE id = {:id}")
	err = query.Bind(dbx.Params{"id": id}).Row(&status.Open, &status.HeldBack, &status.Dismissed, &status.Run)
	if errors.Is(err, sql.ErrNoRows) {
		return ProposalStatus{}, nil
	}
	return status, err
}

// HeldBack maps the id of each memory that an open proposal keeps from being
// injected to that of the later memory which contradicts it.
func (s *Store) HeldBack() (map[string]string, error) {
	proposals, err := selectAll[proposalRow](s.selectOpenProposals().AndWhere(dbx.HashExp{"held_back": true}))
	if err != nil {
		return nil, err
	}
	ids := make(map[string]string, len(proposals))
	for _, p := range proposals {
		ids[p.Memory] = p.Other
	}
	return ids, nil
}

// HeldBackBy returns the open proposals that hold a memory back in favour of this one.
func (s *Store) HeldBackBy(id string) ([]Proposal, error) {
	return selectAll[proposalRow](s.selectOpenProposals().AndWhere(dbx.HashExp{"held_back": true, "other": id}))
}

// SaveProposal stores a new or changed proposal.
func (s *Store) SaveProposal(p Proposal) error {
	return s.put(p.ID, &proposalRow{p, date(stamp(p.Created, s.Now()))})
}

// DeleteProposal deletes a proposal, so that tidying may make it again.
func (s *Store) DeleteProposal(id string) error { return s.delete("proposals", dbx.HashExp{"id": id}) }

// PruneProposals drops a project's proposals that are neither open nor dismissed,
// or whose memory is erased.
func (s *Store) PruneProposals(project string) error {
	spent := dbx.NewExp("NOT dismissed AND NOT (" + isOpen + ") OR NOT EXISTS (SELECT 1 FROM memories WHERE id = proposals.memory)")
	return s.delete("proposals", dbx.And(ofProject(project), spent))
}
