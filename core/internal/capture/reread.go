package capture

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
)

// Reread gives a session's stored exchanges the failed and refused calls that the
// first release did not keep, if its transcript still exists. It adds no exchange,
// and returns the ids of the transcript's rewound ones.
func (c *Capturer) Reread(ctx context.Context, session memory.Session) (rewound []string, err error) {
	read, rewound, err := c.readWhole(ctx, session)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return rewound, c.store.Transact(func(tx *store.Store) error {
		// Text that the user erased from one exchange may be in another's calls.
		if erased, err := tx.ErasedAmong(slices.Collect(maps.Keys(read))); len(erased) > 0 || err != nil {
			return err
		}
		stored, err := tx.Exchanges(session.ID)
		if err != nil {
			return err
		}
		for _, e := range stored {
			whole := read[e.ID]
			// An exchange with another answer was stored only in part, as when capture was turned off.
			if whole == nil || whole.Answer != e.Answer || len(e.Failures) > 0 || len(whole.Failures) == 0 && whole.Rejected == e.Rejected {
				continue
			}
			e.Failures, e.Rejected = whole.Failures, whole.Rejected
			if err := tx.SaveExchange(e); err != nil {
				return err
			}
		}
		return nil
	})
}

// readWhole returns a transcript's redacted exchanges by id, without their prompts.
func (c *Capturer) readWhole(ctx context.Context, session memory.Session) (read map[string]*memory.Exchange, rewound []string, err error) {
	transcripts, err := adapters.For(session.Agent)
	if err != nil {
		return nil, nil, err
	}
	info, err := transcripts.StatTranscript(session.Transcript)
	if err != nil {
		return nil, nil, err
	}
	roots, err := c.rootsOf(session)
	if err != nil {
		return nil, nil, err
	}
	at, err := loadCheckpoint(c.store, session.ID)
	if err != nil {
		return nil, nil, err
	}
	read, current := map[string]*memory.Exchange{}, new(memory.Exchange)
	for p := (agent.Chunk{More: true}); p.More && ctx.Err() == nil; {
		if p, err = transcripts.ReadTranscript(info.Path, p.Next, chunkBytes); err != nil {
			return nil, nil, err
		}
		at.Redacted = redactEntries(p.Entries, at.Redacted)
		for _, entry := range p.Entries {
			switch entry.Kind {
			case agent.UserSaid:
				current = &memory.Exchange{Rejected: rejectedCall(entry, roots)}
				read[entry.ID] = current
				rewound = slices.DeleteFunc(rewound, func(id string) bool { return id == entry.ID })
			case agent.Rewound:
				current, rewound = new(memory.Exchange), append(rewound, entry.ID)
			default:
				extend(current, entry, roots)
			}
		}
	}
	return read, rewound, ctx.Err()
}
