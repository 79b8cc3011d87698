// Package importer brings memories in from other places, and writes them out.
//
// Each source is read into entries. An entry's id follows from what it is, so a
// second run meets the memory that the first one made, or its tombstone, and
// adds nothing. No source is ever written to.
package importer

import (
	"context"
	"errors"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// A batch is one transaction, and short enough that other writers hardly wait.
const (
	batchEntries = 250
	batchBytes   = 1 << 20
)

// Importer carries out one import.
type Importer struct {
	Store    *store.Store
	Projects *project.Resolver

	// Request has a folder or the id of a stored project wherever it names one.
	Request memory.Import
	// Advanced is called whenever more of the source has been read.
	Advanced func(memory.Advance)

	report  report
	homes   map[string]*home
	located map[string]project.Match
	repeats map[digest]int32 // how often an entry without a key has come
	batch   []entry
	bytes   int
}

// run reads a source, and stores what is left of its last batch.
func (im *Importer) run(ctx context.Context, read func() error) (memory.Imported, error) {
	im.report = newReport(i18n.Of(ctx))
	im.homes, im.located, im.repeats = map[string]*home{}, map[string]project.Match{}, map[digest]int32{}
	if err := read(); err != nil {
		return memory.Imported{}, err
	}
	err := im.flush(ctx)
	return im.report.finish(), err
}

// add takes one entry, or reports why it cannot be stored.
func (im *Importer) add(ctx context.Context, e entry, to owner) (err error) {
	if err := e.clean(); err != nil {
		im.report.refuse(e.place, err)
		return nil
	}
	if e.home, err = im.homeOf(to); err != nil {
		return err
	}
	im.identify(&e)
	im.batch = append(im.batch, e)
	if im.bytes += len(e.Body); len(im.batch) < batchEntries && im.bytes < batchBytes {
		return nil
	}
	return im.flush(ctx)
}

func (im *Importer) flush(ctx context.Context) error {
	if err := ctx.Err(); err != nil || len(im.batch) == 0 {
		return err
	}
	entries := im.batch
	im.batch, im.bytes = nil, 0
	w := writer{store: im.Store, report: &im.report, copies: im.copies()}
	if im.Request.Preview {
		return w.write(entries)
	}
	return im.Store.Transact(func(tx *store.Store) error {
		w.store, w.adder = tx, tx.NewAdder()
		return errors.Join(w.write(entries), w.adder.Close())
	})
}

// copies reports whether a memory that is stored in another project is wanted
// in the request's project as well.
func (im *Importer) copies() bool {
	return im.Request.From == memory.FromLines && im.Request.Project != ""
}
