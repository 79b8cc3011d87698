package embeddings

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/knights-analytics/hugot/backends"
	"github.com/knights-analytics/hugot/options"
	"github.com/knights-analytics/hugot/util/vectorutil"

	"jiyi/internal/i18n"
)

// A network turns token ids into a vector. It calls hugot's backends directly, because
// hugot's pipelines always use their own tokenizer and mean pooling.
type network struct {
	pipeline   backends.BasePipeline
	output     int
	clsPooling bool
}

// chdirMu is held while hugot loads a model, for which it changes the working directory.
var chdirMu sync.Mutex

func loadNetwork(backend *options.Options, graph string, clsPooling bool) (*network, error) {
	chdirMu.Lock()
	defer chdirMu.Unlock()
	if dir, err := os.Getwd(); err == nil {
		defer os.Chdir(dir) //nolint:errcheck // hugot changes back by itself, unless it fails
	}
	model := &backends.Model{Path: filepath.Dir(graph), OnnxFilename: filepath.Base(graph)}
	err := catchPanic(func() error { return backends.CreateModelBackend(context.Background(), model, backend) })
	if err != nil {
		return nil, err
	}
	if model.GoMLXModel != nil {
		model.GoMLXModel.OnnxModel.DisableFusion() // its fused int8 multiplication is slower
	}
	return &network{
		pipeline:   backends.BasePipeline{Model: model, Runtime: backend.Backend, SessionContext: context.Background()},
		output:     max(slices.Index(backends.GetNames(model.OutputsMeta), "sentence_embedding"), 0),
		clsPooling: clsPooling,
	}, nil
}

func (n *network) embed(ids []uint32) ([]float32, error) {
	batch := backends.NewBatch(1)
	defer batch.Destroy() //nolint:errcheck // it only frees the input
	batch.MaxSequenceLength = len(ids)
	batch.Input = []backends.TokenizedInput{{
		TokenIDs:      ids,
		TypeIDs:       make([]uint32, len(ids)),
		AttentionMask: slices.Repeat([]uint32{1}, len(ids)),
	}}
	if err := backends.CreateInputTensors(batch, n.pipeline.Model, n.pipeline.Runtime); err != nil {
		return nil, err
	}
	// No cancellable context: hugot would return early while the backend still reads the input.
	if err := backends.RunSessionOnBatch(context.Background(), batch, &n.pipeline); err != nil {
		return nil, err
	}
	switch output := batch.OutputValues[n.output].(type) {
	case [][]float32:
		return vectorutil.Normalize(output[0], 2), nil
	case [][][]float32:
		return vectorutil.Normalize(n.pool(output[0]), 2), nil
	}
	return nil, i18n.Messagef("The model does not put out vectors. Choose an embedding model.")
}

// pool combines the tokens' vectors into one. It sums where it could average, since the caller normalizes.
func (n *network) pool(tokens [][]float32) []float32 {
	vector := tokens[0]
	if n.clsPooling {
		return vector
	}
	for _, token := range tokens[1:] {
		for i, value := range token {
			vector[i] += value
		}
	}
	return vector
}

func (n *network) close() error {
	model := n.pipeline.Model
	if model.ORTModel != nil {
		return model.ORTModel.Destroy()
	}
	model.GoMLXModel.Destroy()
	return model.GoMLXModel.OnnxModel.Close()
}
