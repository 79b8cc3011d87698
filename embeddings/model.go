// Package embeddings turns text into vectors, on this machine.
//
// A model is named either by a known name, which Pull downloads, or by the
// absolute path of a folder that holds a Hugging Face ONNX export.
package embeddings

import (
	"context"
	"io/fs"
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
	queries   lane
	passages  lane

	mu      sync.RWMutex
	network *network // nil once closed
}

// A lane is how one kind of text is embedded. Lanes do not wait for each other.
type lane struct {
	prefix string        // what the model expects before this kind of text
	window window        // the tokens kept of a long text
	slots  chan struct{} // bounds the texts in progress, and with them memory
}

// Load reads a model and checks its files, which takes a second or two. It
// fails with ErrNotDownloaded, at once, or with ErrCorrupt where Pull is the
// remedy.
func Load(cacheDir, model string) (*Model, error) {
	export, err := openExport(cacheDir, model)
	if err != nil {
		return nil, err
	}
	defer debug.FreeOSMemory() // reading takes several times the memory that is kept
	readTokenizer := sync.OnceValues(func() (tokenizer, error) { return loadTokenizer(export.path(tokenizerFile)) })
	go readTokenizer() //nolint:errcheck // the result is taken below
	backend, fallback := chooseBackend(cacheDir)
	network, err := loadNetwork(backend, export.path(export.graph), export.poolsFirst)
	if err != nil {
		return nil, i18n.Messagef("The model in %s cannot be run: %w.", export.dir, err)
	}
	tokenizer, err := readTokenizer()
	if err != nil {
		_ = network.close()
		return nil, i18n.Messagef("The tokenizer in %s cannot be used: %w.", export.dir, err)
	}
	half := min(maxQueryTokens, export.maxTokens) / 2
	return &Model{
		id:        export.id,
		fallback:  fallback,
		tokenizer: tokenizer,
		network:   network,
		queries:   lane{export.queryPrefix, window{head: half, tail: half}, make(chan struct{}, 2)},
		// The tail is the token that ends every text.
		passages: lane{export.passagePrefix, window{head: export.maxTokens - 1, tail: 1}, make(chan struct{}, 1)},
	}, nil
}

// ID is "NAME@FINGERPRINT". Vectors are comparable only under the same ID,
// which changes whenever the model's weights or settings do.
func (m *Model) ID() string { return m.id }

// Query embeds what is searched for. It never waits for passages. Of a long
// text it reads the first and the last 96 tokens.
func (m *Model) Query(ctx context.Context, text string) ([]float32, error) {
	return m.embed(ctx, m.queries, text)
}

// Passage embeds what is to be found, one text at a time. Of a long text it
// reads the first 512 tokens.
func (m *Model) Passage(ctx context.Context, text string) ([]float32, error) {
	return m.embed(ctx, m.passages, text)
}

// embed returns as soon as ctx ends. The computation cannot be interrupted,
// so it then finishes unobserved and keeps its slot until it has.
func (m *Model) embed(ctx context.Context, lane lane, text string) ([]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case lane.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var vector []float32
	done := make(chan error, 1)
	go func() {
		defer func() { <-lane.slots }()
		done <- recovering(func() (err error) {
			vector, err = m.compute(lane.prefix+text, lane.window)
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
