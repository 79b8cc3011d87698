// Package importer imports memories from other sources, and exports them.
//
// Each source is read into entries. An entry's id is derived from the source, so a
// second run finds the memory that the first one made, or its tombstone, and adds
// nothing. No source is ever written to.
package importer

import (
	"context"
	"errors"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// A batch is one transaction, and small enough that other writers do not wait long.
const (
	maxBatchEntries = 250
	maxBatchBytes   = 1 << 20
)

// Importer carries out one import.
type Importer struct {
	Store    *store.Store
	Projects *project.Resolver

	// Request must name each project by a folder or by a stored project's id.
	Request memory.Import
	// OnProgress is called whenever more of the source has been read.
	OnProgress func(memory.ImportProgress)

	report       report
	destinations map[string]*destination
	located      map[string]project.Match
	occurrences  map[digest]int32 // how often the same entry without an id or ref has occurred
	batch        []entry
	bytes        int
}

// run reads a source, and then stores the last, partial batch.
func (im *Importer) run(ctx context.Context, read func() error) (memory.Imported, error) {
	im.report = newReport(i18n.Of(ctx))
	im.destinations = map[string]*destination{}
	im.located = map[string]project.Match{}
	im.occurrences = map[digest]int32{}
	if err := read(); err != nil {
		return memory.Imported{}, err
	}
	err := im.flush(ctx)
	return im.report.finish(), err
}

// add adds an entry to the batch, or reports why it cannot be stored.
func (im *Importer) add(ctx context.Context, e entry, to projectRef) (err error) {
	if err := e.validateAndRedact(); err != nil {
		im.report.refuse(e.position, err)
		return nil
	}
	if e.destination, err = im.destinationOf(to); err != nil {
		return err
	}
	return im.addResolved(ctx, e)
}

// addResolved is add for an entry that is valid and redacted, and has its destination.
func (im *Importer) addResolved(ctx context.Context, e entry) error {
	im.assignID(&e)
	im.batch = append(im.batch, e)
	im.bytes += len(e.Body)
	if len(im.batch) < maxBatchEntries && im.bytes < maxBatchBytes {
		return nil
	}
	return im.flush(ctx)
}

func (im *Importer) flush(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(im.batch) == 0 {
		return nil
	}
	entries := im.batch
	im.batch, im.bytes = nil, 0
	w := writer{store: im.Store, report: &im.report, makesCopies: im.makesCopies()}
	if im.Request.Preview {
		return w.write(entries)
	}
	return im.Store.Transact(func(tx *store.Store) error {
		w.store, w.adder = tx, tx.NewAdder()
		err := w.write(entries)
		return errors.Join(err, w.adder.Close())
	})
}

// makesCopies reports whether a memory that exists in another project should be copied
// into the request's project.
func (im *Importer) makesCopies() bool {
	return im.Request.From == memory.FromLines && im.Request.Project != ""
}
