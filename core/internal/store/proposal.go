package store

import (
	"strings"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Proposal is a retirement that was put to the user. It holds no text.
type Proposal struct {
	ID, Project           string
	Reason                memory.Reason
	Memory, MemoryVersion string
	Other, OtherVersion   string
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

// isOpen matches the proposals that are unanswered, on memories that have not changed since.
const isOpen = `NOT dismissed
	AND EXISTS (SELECT 1 FROM memories WHERE id = proposals.memory AND version = memory_version)
	AND (other = '' OR EXISTS (SELECT 1 FROM memories WHERE id = proposals.other AND version = other_version))`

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

// ProposalStanding reports whether the proposal with that id is open, or was dismissed.
func (s *Store) ProposalStanding(id string) (open, dismissed bool, err error) {
	query := s.reader().NewQuery("SELECT coalesce(max(" + isOpen + "), 0), coalesce(max(dismissed), 0) FROM proposals WHERE id = {:id}")
	err = query.Bind(dbx.Params{"id": id}).Row(&open, &dismissed)
	return open, dismissed, err
}

// SaveProposal stores a new or changed proposal.
func (s *Store) SaveProposal(p Proposal) error {
	return s.put(p.ID, &proposalRow{p, date(stamp(p.Created, s.Now()))})
}

// PruneProposals drops a project's proposals that are neither open nor dismissed,
// or whose memory is erased.
func (s *Store) PruneProposals(project string) error {
	spent := dbx.NewExp("NOT dismissed AND NOT (" + isOpen + ") OR NOT EXISTS (SELECT 1 FROM memories WHERE id = proposals.memory)")
	return s.delete("proposals", dbx.And(ofProject(project), spent))
}
