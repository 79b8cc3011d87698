package llm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"jiyi/core/internal/store"
	"jiyi/internal/config"
)

// callTimeout is how long one call may take. A local model on a laptop needs minutes.
const callTimeout = 5 * time.Minute

// Meter makes the calls to the user's model: one at a time, each within the
// timeout and the daily cap, and all of them counted.
type Meter struct {
	store  *store.Store
	home   config.Home
	config *config.File

	timeout time.Duration
	mu      sync.Mutex

	// maxQuestionTokens is what truncated questions have shown of the model's
	// context, by estimateTokens. It is 0 while nothing is known.
	maxQuestionTokens atomic.Int64
}

// NewMeter returns a meter that follows the config file.
func NewMeter(s *store.Store, home config.Home, file *config.File) *Meter {
	return &Meter{store: s, home: home, config: file, timeout: callTimeout}
}

// Settings returns the distiller's settings, the last good ones if the file is broken.
func (m *Meter) Settings() config.Distill {
	settings, _ := m.config.Load()
	return settings.Distill
}

// Client returns the client of the model in use, if one is.
func (m *Meter) Client() (Client, bool) { return New(m.home, m.Settings()) }

// SetupID changes when the user changes how the model is reached: its address,
// name, key or the like. It is too short a hash to reveal a key.
func (m *Meter) SetupID() string {
	client, inUse := m.Client()
	if !inUse {
		return ""
	}
	sum := sha256.Sum256(fmt.Append(nil, client.setup(), client.Check()))
	return fmt.Sprintf("%x", sum[:3])
}

// CheckCap returns DailyCapReached if no call is left today.
func (m *Meter) CheckCap() error {
	today, err := m.store.UsageToday()
	if err == nil && today.Calls >= m.Settings().DailyCalls {
		return DailyCapReached
	}
	return err
}

// ForgetContextSize drops what truncated questions have shown, since the user can
// enlarge a local model's context without jiyi's knowing.
func (m *Meter) ForgetContextSize() { m.maxQuestionTokens.Store(0) }

// Ask puts a question on a project's account, and returns the answer's JSON. A
// question that is known not to fit is TooLong without a call, and no question
// is sent for a project whose capture is off.
func (m *Meter) Ask(ctx context.Context, project string, q Question) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	client, inUse := m.Client()
	if !inUse {
		return nil, NotConfigured
	}
	off, err := m.store.CaptureOff(project)
	if err != nil {
		return nil, err
	}
	if off {
		return nil, CaptureOff
	}
	if err := client.Check(); err != nil {
		return nil, err
	}
	if err := m.checkEndpoint(ctx, client, project); err != nil {
		return nil, err
	}
	size := estimateTokens(q)
	if limit := int(m.maxQuestionTokens.Load()); limit > 0 && size > limit {
		return nil, TooLong
	}
	answer, err := m.call(ctx, client, project, q)
	if failure, _ := errors.AsType[callError](err); failure.contextTokens > 0 {
		m.maxQuestionTokens.Store(int64(min(failure.contextTokens, size*9/10)))
	}
	return answer.JSON, err
}

// call makes one call within the daily cap, and counts it unless it was turned
// away before a model read it.
func (m *Meter) call(ctx context.Context, client Client, project string, q Question) (Answer, error) {
	if err := m.CheckCap(); err != nil {
		return Answer{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	answer, err := client.Ask(ctx, q)
	if fault, _ := errors.AsType[Fault](err); answer.Usage.InputTokens == 0 && (fault.AffectsAllCalls() || fault == TooLong) {
		return Answer{}, err
	}
	answer.Usage.Calls = 1
	if err := m.store.AddUsage(project, answer.Usage); err != nil {
		return Answer{}, err
	}
	return answer, err
}
