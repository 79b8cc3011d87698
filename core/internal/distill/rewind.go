package distill

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Rewind deletes exchanges of a session that the user has rewound, and takes back
// what was made of them. It returns the other sources of the memories that it
// withdrew, which are worth extracting again.
func Rewind(tx *store.Store, session string, exchanges []string) (remaining []string, err error) {
	r := &rewinder{tx: tx, session: session, exchanges: exchanges}
	if err := tx.DeleteExchanges(exchanges); err != nil {
		return nil, err
	}
	if err := r.withdrawProgress(); err != nil {
		return nil, err
	}
	citing, err := tx.Citing(exchanges)
	if err != nil {
		return nil, err
	}
	for _, m := range citing {
		// Taking one memory back can change another, so each is read anew.
		if m, err = tx.Memory(m.ID); err != nil {
			return nil, err
		}
		if err := r.takeBack(m); err != nil {
			return nil, err
		}
	}
	return r.remaining, nil
}

type rewinder struct {
	tx        *store.Store
	session   string
	exchanges []string // the rewound ones
	remaining []string
}

func (r *rewinder) isRewound(exchange string) bool { return slices.Contains(r.exchanges, exchange) }

// withdrawProgress makes way for a new progress note, since one can tell of a turn
// without citing it. A note that the user has only reviewed still follows the work.
func (r *rewinder) withdrawProgress() error {
	m, err := r.tx.Memory(ProgressID(r.session))
	if memory.CodeOf(err) == memory.NotFound {
		return nil
	}
	if err != nil {
		return err
	}
	versions, err := r.tx.Versions(m.ID)
	if m.Reviewed = false; err != nil || m.State != memory.Active || !Untouched(m, versions) {
		return err
	}
	return Withdraw(r.tx, m, memory.ByRewind)
}

// takeBack removes the rewound exchanges from a memory's sources. An untouched
// memory also returns to the text that it had before them or, if it had none, is withdrawn.
func (r *rewinder) takeBack(m memory.Memory) error {
	versions, err := r.tx.Versions(m.ID)
	if err != nil {
		return err
	}
	m.Sources = slices.DeleteFunc(m.Sources, r.isRewound)
	if m.State == memory.Active && Untouched(m, versions) {
		repeated, err := r.repeatedSince(m)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(versions, func(v memory.Version) bool { return r.predates(v, m) }); i >= 0 {
			m = m.WithTextOf(versions[i].Memory)
		} else if !repeated {
			return r.withdraw(m)
		}
	}
	_, err = r.tx.SaveMemory(m, memory.ByRewind)
	return err
}

// predates reports whether a version of m owes nothing to the rewound exchanges. One
// that the agent saved in this session, before its exchange was stored, needs m to have another source.
func (r *rewinder) predates(v memory.Version, m memory.Memory) bool {
	if len(v.Memory.Sources) == 0 {
		return v.Memory.Session != r.session || len(m.Sources) > 0
	}
	return !slices.ContainsFunc(v.Memory.Sources, r.isRewound)
}

// repeatedSince reports whether another session has said the same since the memory was written.
func (r *rewinder) repeatedSince(m memory.Memory) (bool, error) {
	sources, err := r.tx.ExchangesByID(m.Sources)
	return slices.ContainsFunc(sources, func(e memory.Exchange) bool { return e.Session != r.session && e.Created.After(m.Created) }), err
}

// withdraw takes a memory out of use, and brings back those that it had superseded.
func (r *rewinder) withdraw(m memory.Memory) error {
	if err := Withdraw(r.tx, m, memory.ByRewind); err != nil {
		return err
	}
	r.remaining = append(r.remaining, m.Sources...)
	predecessors, err := r.tx.Predecessors(m)
	if err != nil {
		return err
	}
	for _, earlier := range predecessors {
		earlier.State, earlier.SupersededBy = memory.Active, ""
		if err := r.takeBack(earlier); err != nil {
			return err
		}
	}
	return nil
}
