package inject

import (
	"maps"
	"sync"
	"time"

	"jiyi/core/internal/rank"
)

// A history is what a session has lately been about. It is kept in memory only,
// so a restart of the server costs a session this evidence and nothing else.
type history struct {
	sync.Mutex
	used time.Time // guarded by the lock of histories

	prompt  string               // the latest that named a subject
	matches []map[string]float64 // for each of the latest such prompts, the logits of its best memories by id
}

// addPrompt records a prompt that names a subject.
func (h *history) addPrompt(prompt string, logits map[string]float64) {
	const maxPrompts = 5
	h.prompt, h.matches = prompt, append(h.matches[max(0, len(h.matches)+1-maxPrompts):], logits)
}

// topicLogit returns a memory's best logit with the latest prompts.
func (h *history) topicLogit(id string) float64 {
	best := rank.NoMatch
	for _, logits := range h.matches {
		if logit, found := logits[id]; found {
			best = max(best, logit)
		}
	}
	return best
}

// histories holds the history of each session in recent use.
type histories struct {
	sync.Mutex
	bySession map[string]*history
}

func (hs *histories) of(session string) *history {
	const maxIdleTime = 12 * time.Hour
	hs.Lock()
	defer hs.Unlock()
	h := hs.bySession[session]
	if h == nil {
		if hs.bySession == nil {
			hs.bySession = map[string]*history{}
		}
		maps.DeleteFunc(hs.bySession, func(_ string, h *history) bool { return time.Since(h.used) > maxIdleTime })
		h = &history{}
		hs.bySession[session] = h
	}
	h.used = time.Now()
	return h
}
