package llm

import (
	"context"
	"errors"
	"sync"
	"time"

	"jiyi/core/internal/store"
	"jiyi/internal/config"
)

// Meter makes the calls to the user's model: one at a time, each within the
// deadline and the daily cap, and all of them counted.
type Meter struct {
	store  *store.Store
	home   config.Home
	config *config.File

	deadline time.Duration
	mu       sync.Mutex
}

// NewMeter returns a meter that follows the config file.
func NewMeter(s *store.Store, home config.Home, file *config.File) *Meter {
	return &Meter{store: s, home: home, config: file, deadline: deadline}
}

// Settings returns the distiller's settings, the last good ones if the file is broken.
func (m *Meter) Settings() config.Distill {
	settings, _ := m.config.Load()
	return settings.Distill
}

// Client returns the client of the model in use, if one is.
func (m *Meter) Client() (Client, bool) { return New(m.home, m.Settings()) }

// Ask puts a question on a project's account, and returns the answer's JSON.
func (m *Meter) Ask(ctx context.Context, project string, q Question) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	client, ok := m.Client()
	if !ok {
		return nil, NotConfigured
	}
	today, err := m.store.UsageToday()
	if err != nil {
		return nil, err
	}
	if today.Calls >= m.Settings().DailyCalls {
		return nil, DailyCapReached
	}

	ctx, cancel := context.WithTimeout(ctx, m.deadline)
	defer cancel()
	answer, err := client.Ask(ctx, q)
	if fault, ok := errors.AsType[Fault](err); ok && fault.Unbilled() {
		return nil, err
	}
	answer.Usage.Calls = 1
	if err := m.store.AddUsage(project, answer.Usage); err != nil {
		return nil, err
	}
	return answer.JSON, err
}
