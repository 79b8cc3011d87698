// Package web is jiyi's HTTP server: the hooks' endpoints, the JSON API and the
// dashboard. It is the only package that knows Echo.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"jiyi/core"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
)

const (
	idleLimit     = 2 * time.Hour
	watchInterval = 2 * time.Second
	drainLimit    = 3 * time.Second // for requests under way at a stop
)

// process is the part of the server that outlives a reopening of the store: its
// claim on the data folder, its port and its clock of idleness.
type process struct {
	home    config.Home
	log     *slog.Logger
	claim   *daemon.Claim
	address daemon.Address
	stop    context.CancelFunc

	lastRequest atomic.Pointer[time.Time]
	interrupt   atomic.Pointer[context.CancelCauseFunc] // ends requests

	mu       sync.RWMutex // requests read; a reopening writes
	core     *core.Core
	handler  http.Handler
	requests context.Context // ends when the requests under way are interrupted
}

// Serve runs the server of a data folder until ctx ends, it is asked to stop, it
// has been idle for two hours, or the folder is taken from under it.
func Serve(ctx context.Context, dataFolder string, log *slog.Logger) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p := &process{home: config.Home(dataFolder), log: log, stop: stop}
	p.admitRequests()
	p.touch()

	var err error
	if p.claim, err = daemon.Acquire(ctx, p.home); err != nil {
		return err
	}
	defer p.claim.Release() //nolint:errcheck // exiting releases it too
	if err := p.claim.Maintain(p.openCore); err != nil {
		return err
	}
	listener, address, err := p.claim.Listen()
	if err != nil {
		return errors.Join(err, p.closeCore())
	}
	p.address = address
	p.handler = newServer(p.core, address, log)
	log.Info("serving", "url", address.URL(""), "version", address.Build.Version)

	httpServer := &http.Server{Handler: p.routes(), ReadHeaderTimeout: 10 * time.Second}
	go func() {
		log.Info("stopping", "cause", httpServer.Serve(listener))
		stop()
	}()
	if socket, err := p.claim.ListenSocket(); err != nil {
		log.Info("hooks will use the port", "cause", err)
	} else {
		go httpServer.Serve(socket) //nolint:errcheck // without it, hooks use the port
	}
	err = p.watch(ctx)
	return errors.Join(err, p.claim.Maintain(func() error { return p.shutDown(httpServer) }))
}

// watch returns when the server should exit. Until then it reopens the core
// whenever that asks for it.
func (p *process) watch(ctx context.Context) error {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			if p.claim.Lost() || time.Since(*p.lastRequest.Load()) > idleLimit {
				return nil
			}
		}
		if err := p.reopenIfStale(); err != nil {
			p.log.Error("reopen the store", "error", err)
			return err
		}
	}
}

func (p *process) touch() { p.lastRequest.Store(new(time.Now())) }

func (p *process) shutDown(httpServer *http.Server) error {
	defer p.interruptAfter(stopGrace, memory.Errorf(memory.Conflict, "This was interrupted, because the server was stopped, upgraded or restored. Run it again.")).Stop()
	ctx, cancel := context.WithTimeout(context.Background(), drainLimit)
	defer cancel()
	if httpServer.Shutdown(ctx) != nil {
		_ = httpServer.Close() // cancels the requests that are left
	}
	return p.closeCore()
}
