package web

import (
	"net/http"

	"jiyi/core"
	"jiyi/core/memory"
)

// ServeHTTP hands a request to the current core's server. A request that finds
// the core stale, or arrives while it is reopened, waits for the new one.
func (p *process) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.touch()
	if err := p.reopenIfStale(); err != nil {
		p.log.Error("reopen the store", "error", err)
		p.stop()
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	if p.core == nil {
		writeFailure(w, r, memory.Errorf(memory.Unavailable, "The store is closed. `jiyi doctor` says why."))
		return
	}
	serveUntil(p.requests, p.handler, w, r)
}

// reopenIfStale replaces a core whose store has been moved, restored or deleted.
func (p *process) reopenIfStale() error {
	stale := func() bool { return p.core != nil && p.core.Stale() }
	p.mu.RLock()
	needed := stale()
	p.mu.RUnlock()
	if !needed || p.claim.Lost() {
		return nil
	}

	// New requests wait for the lock too, so a long one must not hold it up.
	timer := p.interruptAfter(reopenGrace, memory.Errorf(memory.Conflict, "This was interrupted, because the database was restored or moved. Run it again."))
	p.mu.Lock()
	defer p.mu.Unlock()
	timer.Stop()
	p.admitRequests()
	if !stale() {
		return nil
	}
	return p.claim.Maintain(func() error {
		if err := p.core.Close(); err != nil {
			p.log.Error("close the store", "error", err)
		}
		if err := p.openCore(); err != nil {
			return err
		}
		p.handler = newServer(p.core, p.address, p.log)
		return nil
	})
}

func (p *process) openCore() (err error) {
	p.core, err = core.Open(string(p.home), p.log)
	return err
}

func (p *process) closeCore() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.core == nil {
		return nil
	}
	closing := p.core
	p.core = nil
	return closing.Close()
}
