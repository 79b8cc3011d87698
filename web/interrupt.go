package web

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// How long a request may go on once the store is to be closed. Hooks wait meanwhile.
const (
	reopenGrace = 250 * time.Millisecond
	stopGrace   = time.Second
	answerGrace = time.Second // more, for an interrupted request to send its answer
)

// interruptAfter interrupts the requests that are still under way after a delay.
func (p *process) interruptAfter(delay time.Duration, cause error) *time.Timer {
	interrupt := *p.interrupt.Load()
	return time.AfterFunc(delay, func() { interrupt(cause) })
}

// admitRequests lets requests run until the next interruption. No request may be under way.
func (p *process) admitRequests() {
	requests, interrupt := context.WithCancelCause(context.Background())
	p.requests = requests
	p.interrupt.Store(&interrupt)
}

// serveUntil serves a request, and interrupts it when stop ends, even if it is waiting for its client.
func serveUntil(stop context.Context, handler http.Handler, w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	body := &trackedBody{ReadCloser: r.Body}
	body.ended.Store(r.ContentLength == 0)
	r = r.WithContext(ctx)
	r.Body = body

	interrupted := make(chan struct{})
	unregister := context.AfterFunc(stop, func() {
		defer close(interrupted)
		cancel(context.Cause(stop))
		// If a deadline cannot be set, the connection is closed already.
		connection := http.NewResponseController(w)
		_ = connection.SetWriteDeadline(time.Now().Add(answerGrace))
		if !body.ended.Load() { // otherwise the timeout would cancel the connection's later requests
			_ = connection.SetReadDeadline(time.Now())
		}
	})
	defer func() {
		if !unregister() {
			<-interrupted // w must not be used after the handler has returned
		}
	}()
	handler.ServeHTTP(w, r)
}

// trackedBody notes when a request's body has been read to its end.
type trackedBody struct {
	io.ReadCloser
	ended atomic.Bool
}

func (b *trackedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil {
		b.ended.Store(true)
	}
	return n, err
}
