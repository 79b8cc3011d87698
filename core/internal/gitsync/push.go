package gitsync

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// departure is a file to push, and the base that holds once it is there.
type departure struct {
	pair    *pair
	id      string
	content []byte // nil if only the base has to catch up
	base    store.Base
}

// push sends what differs from its base, in one commit.
func (r *round) push(ctx context.Context, pairs []*pair) error {
	var departures []departure
	files := map[string][]byte{}
	for _, p := range pairs {
		for _, id := range p.pending {
			if p.bases[id].Memory == "" {
				r.skip(p.shelf.path(id), errElsewhere)
			}
		}
		if !p.sends {
			continue
		}
		own, err := p.departures()
		if err != nil {
			return err
		}
		departures = append(departures, own...)
		if p.shelf.Format == 0 {
			if files[path.Join(topFolder, p.shelf.key, labelFile)], err = toml.Marshal(labelOf(p.project)); err != nil {
				return err
			}
		}
	}
	for _, d := range departures {
		if d.content != nil {
			files[d.pair.shelf.path(d.id)] = d.content
		}
	}

	var blobs map[string]string
	if len(files) > 0 {
		commit, written, err := r.clone.commit(ctx, r.me, fmt.Sprintf("Sync memories (%d files)", len(files)), files)
		if err != nil {
			return err
		}
		if err := r.clone.push(ctx, commit); err != nil {
			return pushError{err}
		}
		r.clone.tip, blobs = commit, written
	}
	return r.settle(pairs, departures, blobs)
}

// settle records what the remote now holds. If a kill comes first, the next sync
// finds both sides the same, and records it then.
func (r *round) settle(pairs []*pair, departures []departure, blobs map[string]string) error {
	for _, p := range pairs {
		if err := r.store.SetShareTip(p.share.ID, r.clone.tip); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(departures, batchSize) {
		err := r.store.Transact(func(tx *store.Store) error {
			for _, d := range batch {
				if d.content != nil {
					d.base.Blob = blobs[d.pair.shelf.path(d.id)]
					d.pair.tally().Sent++
				}
				if err := d.pair.saveBase(tx, d.id, d.base); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// departures returns what has changed here since its base.
func (p *pair) departures() ([]departure, error) {
	changed, err := p.store.ChangedSinceBase(p.share, p.takesNew)
	if err != nil {
		return nil, err
	}
	var departures []departure
	for _, m := range changed {
		if !isName(m.ID) {
			p.skip(p.shelf.path(m.ID), errNotOurs)
			continue
		}
		d, err := p.departure(m)
		if err != nil {
			return nil, err
		}
		departures = append(departures, d)
	}
	vacancies, err := p.vacancies()
	return append(departures, vacancies...), err
}

// vacancies returns a file for each memory that was erased here, or left the project.
func (p *pair) vacancies() ([]departure, error) {
	var departures []departure
	gone, err := p.store.GoneSinceBase(p.share)
	if err != nil {
		return nil, err
	}
	for id, isErased := range gone {
		base, vacancy := p.bases[id], standing{State: moved}
		if isErased {
			base, vacancy = store.Base{Standing: base.Standing}, standing{State: erased}
		}
		if base.Standing == vacancy.mark() || base.Standing == string(erased) {
			continue
		}
		content, err := document{standing: vacancy}.encode()
		if err != nil {
			return nil, err
		}
		base.Version, base.Standing = "", vacancy.mark()
		departures = append(departures, departure{p, id, content, base})
	}
	return departures, nil
}

func (p *pair) departure(m memory.Memory) (departure, error) {
	base, d := p.bases[m.ID], p.portable.document(m)
	base.Version = m.Version
	sameText := d.digest() == base.OurText
	if sameText && d.mark() == base.Standing && d.evidenceDigest() == base.Evidence {
		return departure{pair: p, id: m.ID, base: base}, nil
	}
	if !sameText || d.Author == "" {
		d.Author = p.me.name
	}
	content, err := d.encode()
	base.TheirText, base.OurText, base.Standing = d.digest(), d.digest(), d.mark()
	base.Evidence = d.evidenceDigest()
	return departure{p, m.ID, content, base}, err
}
