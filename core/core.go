// Package core is the only way to jiyi's stored data. Each method is a use case
// that the hooks, the command line and the dashboard share.
//
// Where a method takes a project, that is a project's id, memory.Global, or an
// absolute folder. Memory and session ids may be unique prefixes.
package core

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"

	"jiyi/core/internal/backup"
	"jiyi/core/internal/capture"
	"jiyi/core/internal/distill/llmextract"
	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/gitsync"
	"jiyi/core/internal/index"
	"jiyi/core/internal/inject"
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/location"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/internal/config"
	"jiyi/internal/queue"
)

// Core is an open data folder, with its background work running. It is safe for
// concurrent use, but only one process may have a folder open.
type Core struct {
	home         config.Home
	config       *config.File
	log          *slog.Logger
	store        *store.Store
	storeLock    *location.Lock
	database     fs.FileInfo // the file that store has open
	restored     atomic.Bool // a restore waits for the next core
	told         sync.Map    // the notices given, which the store learns of a moment later
	redistilling sync.Mutex  // held by Redistill and UndoRedistill
	prompts      livePrompts

	projects   *project.Resolver
	capture    *capture.Capturer
	index      *index.Index
	injector   *inject.Injector
	injections *inject.Log
	sync       *gitsync.Syncer
	imports    sync.Map // from the ticket of each that is running to its memory.ImportProgress
	backups    *backup.Dir

	meter     *llm.Meter
	distiller *llmextract.Distiller
	tidier    *tidy.Tidier
	backfill  atomic.Pointer[[]string] // the sessions of the latest StartBackfill

	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Open opens a data folder, given by its absolute path. It returns before the
// dictionary and the model have loaded.
func Open(dataFolder string, log *slog.Logger) (*Core, error) {
	home := config.Home(dataFolder)
	c := &Core{home: home, config: config.Open(home), log: log}
	c.backups = backup.Open(home, c.config)
	if err := c.lockAndOpenStore(); err != nil {
		return nil, err
	}

	c.projects = project.NewResolver(c.store)
	c.index = index.New(c.store, log)
	c.capture = capture.New(c.store, rules.New(c.store), c.projects, queue.Open(home), c.config, log)
	c.injections = inject.NewLog(c.store, c.projects, c.capture.Redactor, log)
	c.sync = gitsync.New(c.store, home.Path("sync"))
	c.injector = inject.New(inject.Deps{
		Home: home, Config: c.config, Store: c.store, Index: c.index, Projects: c.projects, Log: c.injections,
		Instructions: instructions.NewCache(),
	})
	c.applyModelSetting()
	c.setUpLanguageModel()
	c.store.OnChange = c.onStoreChange

	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	for _, run := range []func(context.Context){
		c.capture.Run,
		c.index.Run,
		c.injections.Run,
		c.backUpDaily,
		c.distiller.Run,
		c.tidier.Run,
	} {
		c.workers.Go(func() { run(ctx) })
	}
	return c, nil
}

// Close stops the background work and closes the store.
func (c *Core) Close() error {
	c.stop()
	c.workers.Wait()
	return errors.Join(c.injections.Flush(), c.store.Close(), c.storeLock.Release())
}

// onStoreChange tells the background work that memories or exchanges were written.
func (c *Core) onStoreChange() {
	c.index.Wake()
	c.tidier.Postpone()
}
