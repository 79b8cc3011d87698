// Package embeddings turns text into vectors, on this machine.
//
// A model is named either by a known name, which Pull downloads, or by the
// absolute path of a folder that holds a Hugging Face ONNX export.
package embeddings

import (
	"context"
	"io/fs"
	"runtime"
	"runtime/debug"
	"sync"

	"jiyi/internal/i18n"
)

// Model embeds text. It is safe for concurrent use. Its vectors have length 1,
// so their dot product is their cosine.
type Model struct {
	id        string
	fallback  error
	tokenizer tokenizer
	queries   textKind
	passages  textKind

	mu      sync.RWMutex
	network *network // nil once closed
}

// A textKind says how to embed queries, or passages. Each kind has its own slots,
// so that a query never waits for a passage.
type textKind struct {
	prefix string        // what the model expects before this kind of text
	window window        // the tokens kept of a long text
	slots  chan struct{} // a semaphore that limits concurrent texts, and so memory use
}

// Load reads a model and verifies its files, which takes a second or two. It returns
// ErrNotDownloaded or ErrCorrupt if Pull would fix the problem.
func Load(cacheDir, model string) (*Model, error) {
	folder, err := openModel(cacheDir, model)
	if err != nil {
		return nil, err
	}
	defer debug.FreeOSMemory() // loading allocates several times the memory that stays in use
	defer freeNativeMemory()
	readTokenizer := sync.OnceValues(func() (tokenizer, error) { return loadTokenizer(folder.path(tokenizerFile)) })
	go readTokenizer() //nolint:errcheck // the result is taken below
	backend, fallback := chooseBackend(cacheDir)
	network, err := loadNetwork(backend, folder.path(folder.graph), folder.clsPooling)
	if err != nil {
		return nil, i18n.Messagef("The model in %s cannot be run: %w.", folder.dir, err)
	}
	tokenizer, err := readTokenizer()
	if err != nil {
		_ = network.close()
		return nil, i18n.Messagef("The tokenizer in %s cannot be used: %w.", folder.dir, err)
	}
	cores := spareCores(runtime.GOMAXPROCS(0))
	if fallback != nil {
		cores = 1 // the pure Go backend spreads one text over the cores itself
	}
	half := min(maxQueryTokens, folder.maxTokens) / 2
	return &Model{
		id:        folder.id,
		fallback:  fallback,
		tokenizer: tokenizer,
		network:   network,
		queries:   textKind{folder.queryPrefix, window{head: half, tail: half}, make(chan struct{}, max(cores, 2))},
		// The one token kept from the end is the special end-of-text token.
		passages: textKind{folder.passagePrefix, window{head: folder.maxTokens - 1, tail: 1}, make(chan struct{}, cores)},
	}, nil
}

// spareCores returns how many of a machine's cores the model may use: half of them,
// but both of two, and no more than four, since each needs memory.
func spareCores(cores int) int { return min(cores, max(cores/2, 2), 4) }

// MaxPassages returns how many passages the model embeds at once.
func (m *Model) MaxPassages() int { return cap(m.passages.slots) }

// ID is "NAME@FINGERPRINT". Vectors are comparable only under the same ID,
// which changes whenever the model's weights or settings do.
func (m *Model) ID() string { return m.id }

// Query embeds a search query. It never waits for passages. It reads only the first
// and the last 96 tokens.
func (m *Model) Query(ctx context.Context, text string) ([]float32, error) {
	return m.embed(ctx, m.queries, text)
}

// Passage embeds a text to be stored and searched. It reads only the first 512 tokens.
func (m *Model) Passage(ctx context.Context, text string) ([]float32, error) {
	return m.embed(ctx, m.passages, text)
}

// embed returns as soon as ctx ends. The computation cannot be interrupted, so it
// then finishes in the background, and holds its slot until it does.
func (m *Model) embed(ctx context.Context, kind textKind, text string) ([]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case kind.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var vector []float32
	done := make(chan error, 1)
	go func() {
		defer func() { <-kind.slots }()
		done <- catchPanic(func() (err error) {
			vector, err = m.compute(kind.prefix+text, kind.window)
			return err
		})
	}()
	select {
	case err := <-done:
		return vector, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (m *Model) compute(text string, w window) ([]float32, error) {
	ids, err := w.tokens(m.tokenizer, text)
	if err != nil {
		return nil, err
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.network == nil {
		return nil, fs.ErrClosed
	}
	return m.network.embed(ids)
}

// Close waits for the texts in progress and frees the model. Later calls to
// Query and Passage fail with fs.ErrClosed.
func (m *Model) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.network == nil {
		return nil
	}
	err := m.network.close()
	m.network = nil
	return err
}
