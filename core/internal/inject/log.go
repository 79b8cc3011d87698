package inject

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"jiyi/core/internal/project"
	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// Task names the activity that says when a hook last asked for memories.
const Task = "inject"

const (
	maxLogAge      = 180 * 24 * time.Hour
	maxPromptBytes = 6000 // of a logged prompt, half from each end
	maxPending     = 1000 // entries kept while the store cannot be written
)

// hookExitTime is how long a write waits, so that it takes no core from the hook that it logs.
const hookExitTime = 10 * time.Millisecond

// Redactor returns the redactor of a session.
type Redactor func(session string) (*redact.Session, error)

// Log records injections. It writes them to the store in the background, so that no
// hook waits for a write. It is safe for concurrent use.
type Log struct {
	store    *store.Store
	projects *project.Resolver
	redactor Redactor
	log      *slog.Logger
	wake     chan struct{}

	writing sync.Mutex
	prompts redact.Session // knows the secrets in earlier prompts, which capture may not have read yet

	mu      sync.Mutex
	pending []entry
}

// An entry is an injection that waits to be written.
type entry struct {
	memory.Injection
	folder string // where the session runs, for an injection whose project is not stored yet

	matches     []string // ids of the memories that the event called for
	onlyMatches bool     // the injection itself is not logged
}

// NewLog returns a log that writes while Run is running.
func NewLog(s *store.Store, projects *project.Resolver, redactor Redactor, log *slog.Logger) *Log {
	return &Log{store: s, projects: projects, redactor: redactor, log: log, wake: make(chan struct{}, 1)}
}

// add logs an injection without waiting for the store. Its prompt is redacted
// and trimmed on the way there.
func (l *Log) add(i entry) {
	i.ID = memory.NewID()
	l.mu.Lock()
	l.pending = append(l.pending[max(0, len(l.pending)-maxPending):], i)
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Run writes what is added until ctx ends.
func (l *Log) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-l.wake:
			time.Sleep(hookExitTime)
		case <-ctx.Done():
		}
		if err := l.Flush(); err != nil {
			l.log.Error("write the injection log", "error", err)
		}
	}
}

// Flush writes what has been added so far.
func (l *Log) Flush() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	batch := l.pendingEntries()
	if len(batch) == 0 {
		return nil
	}
	for n, i := range batch {
		prompt, err := l.promptToLog(i.Injection)
		if err != nil {
			return err
		}
		batch[n].Prompt = prompt
		if i.Project == "" {
			p, err := l.projects.Ensure(i.folder)
			if err != nil {
				return err
			}
			batch[n].Project = p.ID
		}
	}
	err := l.store.Transact(func(tx *store.Store) error {
		for _, i := range batch {
			if err := tx.SaveMatches(i.Session, i.matches, i.Created); err != nil {
				return err
			}
			if i.onlyMatches {
				continue
			}
			if err := tx.SaveInjection(i.Injection); err != nil {
				return err
			}
		}
		if err := tx.PruneInjections(tx.Now().Add(-maxLogAge)); err != nil {
			return err
		}
		return tx.RecordSuccess(Task, "")
	})
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending = slices.DeleteFunc(l.pending, func(e entry) bool {
		return slices.ContainsFunc(batch, func(written entry) bool { return written.ID == e.ID })
	})
	return nil
}

// promptToLog returns what is kept of a prompt: nothing, once its session is forgotten.
func (l *Log) promptToLog(i memory.Injection) (string, error) {
	if session, _ := l.store.Session(i.Session); i.Prompt == "" || session.Forgotten { // a new one is not stored yet
		return "", nil
	}
	redactor, err := l.redactor(i.Session)
	if err != nil {
		return "", err
	}
	return clip.Ends(redactor.Text(l.prompts.Text(i.Prompt)), maxPromptBytes), nil
}

func (l *Log) pendingEntries() []entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.pending)
}
