// Package ledger is the injection log. It knows at once what each session was
// given, and writes that down behind the hook's reply.
package ledger

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"jiyi/core/internal/project"
	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Task names the activity that says when a hook last asked for memories.
const Task = "inject"

const (
	keptFor     = 180 * 24 * time.Hour
	promptRunes = 2000 // of a logged prompt, half from each end
	maxPending  = 1000 // entries kept while the store cannot be written
)

// Redactor returns the redactor of a session.
type Redactor func(session string) (*redact.Session, error)

// Ledger logs injections. It is safe for concurrent use.
type Ledger struct {
	store    *store.Store
	projects *project.Resolver
	redactor Redactor
	log      *slog.Logger
	wake     chan struct{}

	writing sync.Mutex
	prompts redact.Session // knows what an earlier prompt gave away, before capture has read it

	mu      sync.Mutex
	pending []memory.Injection
}

// New returns a ledger that writes while Run is running.
func New(s *store.Store, projects *project.Resolver, redactor Redactor, log *slog.Logger) *Ledger {
	return &Ledger{store: s, projects: projects, redactor: redactor, log: log, wake: make(chan struct{}, 1)}
}

// Add logs an injection without waiting for the store. Its prompt is redacted
// and trimmed on the way there. Its project may be a folder that has none yet.
func (l *Ledger) Add(i memory.Injection) {
	i.ID, i.Created = memory.NewID(), cmp.Or(i.Created, l.store.Now())
	l.mu.Lock()
	l.pending = append(l.pending[max(0, len(l.pending)-maxPending):], i)
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Run writes what is added until ctx ends.
func (l *Ledger) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-l.wake:
		case <-ctx.Done():
		}
		if err := l.Flush(); err != nil {
			l.log.Error("write the injection log", "error", err)
		}
	}
}

// Flush writes what has been added so far.
func (l *Ledger) Flush() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	batch := l.unwritten()
	if len(batch) == 0 {
		return nil
	}
	for n, i := range batch {
		prompt, err := l.promptToLog(i)
		if err != nil {
			return err
		}
		batch[n].Prompt = prompt
		if filepath.IsAbs(i.Project) {
			p, err := l.projects.Ensure(i.Project)
			if err != nil {
				return err
			}
			batch[n].Project = p.ID
		}
	}
	err := l.store.Transact(func(tx *store.Store) error {
		for _, i := range batch {
			if err := tx.SaveInjection(i); err != nil {
				return err
			}
		}
		return errors.Join(tx.PruneInjections(tx.Now().Add(-keptFor)), tx.RecordSuccess(Task, ""))
	})
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending = slices.DeleteFunc(l.pending, func(i memory.Injection) bool { return has(batch, i) })
	return nil
}

// promptToLog returns what is kept of a prompt: nothing, once its session is forgotten.
func (l *Ledger) promptToLog(i memory.Injection) (string, error) {
	if session, _ := l.store.Session(i.Session); i.Prompt == "" || session.Forgotten { // a new one is not stored yet
		return "", nil
	}
	redactor, err := l.redactor(i.Session)
	if err != nil {
		return "", err
	}
	return trim(redactor.Text(l.prompts.Text(i.Prompt))), nil
}

func (l *Ledger) unwritten() []memory.Injection {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.pending)
}

func has(list []memory.Injection, i memory.Injection) bool {
	return slices.ContainsFunc(list, func(other memory.Injection) bool { return other.ID == i.ID })
}

func trim(prompt string) string {
	runes := []rune(prompt)
	if len(runes) <= promptRunes {
		return prompt
	}
	return string(runes[:promptRunes/2]) + "\n…\n" + string(runes[len(runes)-promptRunes/2:])
}
