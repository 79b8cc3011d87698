package tidy

import (
	"cmp"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// timeline tells which of two memories came later. It looks up each memory's
// place in its transcript once.
type timeline struct {
	store     *store.Store
	positions map[string]store.ExchangePosition // by memory id
}

func newTimeline(s *store.Store) timeline {
	return timeline{store: s, positions: map[string]store.ExchangePosition{}}
}

// compare returns a positive number if a came later than b, a negative one if it
// came earlier, and 0 if that is not known. Within one transcript the order of
// the exchanges decides, since its times can be equal or go back.
func (t timeline) compare(a, b memory.Memory) (int, error) {
	first, err := t.positionOf(a)
	if err != nil {
		return 0, err
	}
	second, err := t.positionOf(b)
	if err != nil {
		return 0, err
	}
	if first.Session != "" && first.Session == second.Session {
		return cmp.Compare(first.Order, second.Order), nil
	}
	return a.Updated.Compare(b.Updated), nil
}

// isLater reports whether a memory that has just been saved came after another.
// Where the transcript does not say otherwise, it follows those of its session.
func (t timeline) isLater(saved, other memory.Memory) (bool, error) {
	position, err := t.positionOf(saved)
	if err != nil {
		return false, err
	}
	if position.Session == "" && saved.Session != "" && saved.Session == other.Session {
		return true, nil
	}
	order, err := t.compare(saved, other)
	return order >= 0, err
}

func (t timeline) positionOf(m memory.Memory) (store.ExchangePosition, error) {
	if position, known := t.positions[m.ID]; known || len(m.Sources) == 0 {
		return position, nil
	}
	position, err := t.store.LastPosition(m.Sources)
	if err != nil {
		return position, err
	}
	t.positions[m.ID] = position
	return position, nil
}
