package index

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/embeddings"
	"jiyi/internal/i18n"
)

// noModel is the name that turns vectors off.
const noModel = "off"

// An encoder is a loaded model, with the calibration of its cosines.
type encoder struct {
	*embeddings.Model
	calibration calibration
}

type modelChoice struct{ cacheDir, name string }

// attempt is what came of loading a model.
type attempt struct {
	choice  modelChoice
	encoder *encoder
	err     error
}

// modelSlot holds the one model in use. Only load and close ever wait.
type modelSlot struct {
	wanted atomic.Pointer[modelChoice]
	last   atomic.Pointer[attempt]

	loading sync.Mutex
	closed  bool
}

// UseModel chooses the model, as package embeddings names it, or "off". A change
// of model embeds every memory again. It must be called before anything else.
func (ix *Index) UseModel(cacheDir, name string) {
	choice := modelChoice{cacheDir, name}
	if old := ix.model.wanted.Swap(&choice); old == nil || *old != choice {
		signal(ix.wakeVectors)
	}
}

// Status waits for the model to load, and says how it does.
func (ix *Index) Status(ctx context.Context) memory.ModelStatus {
	lang := i18n.Of(ctx)
	ix.model.retry()
	e := ix.model.load(ctx, ix.store)
	status := memory.ModelStatus{Model: ix.model.wanted.Load().name, Ready: e != nil}
	if e == nil {
		if last := ix.model.last.Load(); last != nil && last.err != nil {
			status.Problem = lang.Error(last.err)
		}
		return status
	}
	signal(ix.wakeVectors)
	waiting, err := ix.store.CountUnembedded()
	status.Backend, status.Waiting = string(e.Backend()), waiting
	if err = errors.Join(err, e.Fallback()); err != nil {
		status.Problem = lang.Error(err)
	}
	return status
}

// loaded returns the wanted model if it is ready, and otherwise nil.
func (s *modelSlot) loaded() *encoder {
	if last := s.last.Load(); last != nil && last.choice == *s.wanted.Load() {
		return last.encoder
	}
	return nil
}

// attempted reports whether loading the wanted model has ended, well or badly.
func (s *modelSlot) attempted() bool {
	last := s.last.Load()
	return last != nil && last.choice == *s.wanted.Load()
}

// load returns the wanted model, or nil where there is none to be had. A missing
// one is looked for every time, but a faulty one only after retry.
func (s *modelSlot) load(ctx context.Context, vectors *store.Store) *encoder {
	s.loading.Lock()
	defer s.loading.Unlock()
	choice, last := *s.wanted.Load(), s.last.Load()
	if last != nil && last.choice == choice && !errors.Is(last.err, embeddings.ErrNotDownloaded) {
		return last.encoder
	}
	s.unload()
	next := attempt{choice: choice}
	if choice.name != noModel && !s.closed {
		next.encoder, next.err = openEncoder(context.WithoutCancel(ctx), choice, vectors)
	}
	s.last.Store(&next)
	return next.encoder
}

func openEncoder(ctx context.Context, choice modelChoice, vectors *store.Store) (*encoder, error) {
	model, err := embeddings.Load(choice.cacheDir, choice.name)
	if err != nil {
		return nil, err
	}
	measured, err := calibrate(ctx, model)
	if err == nil {
		err = vectors.KeepVectorsOf(model.ID())
	}
	if err != nil {
		return nil, errors.Join(err, model.Close())
	}
	return &encoder{model, measured}, nil
}

// retry forgets a failure to load.
func (s *modelSlot) retry() {
	if last := s.last.Load(); last != nil && last.err != nil {
		s.last.CompareAndSwap(last, nil)
	}
}

func (s *modelSlot) unload() {
	if last := s.last.Swap(nil); last != nil && last.encoder != nil {
		_ = last.encoder.Close() // nothing more can be done for its memory
	}
}

func (s *modelSlot) close() {
	s.loading.Lock()
	defer s.loading.Unlock()
	s.closed = true
	s.unload()
}
