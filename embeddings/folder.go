package embeddings

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jiyi/internal/i18n"
)

const (
	tokenizerFile = "tokenizer.json"

	maxPassageTokens = 512
	maxQueryTokens   = 192
)

// An export is a folder in the layout of a Hugging Face ONNX export.
type export struct {
	id    string
	dir   string
	graph string // relative to dir
	usage
}

// usage is what sentence-transformers' files say about how to use a model.
type usage struct {
	poolsFirst    bool // a text's vector is its first token's, not the mean of all
	queryPrefix   string
	passagePrefix string
	maxTokens     int
}

func openExport(cacheDir, model string) (export, error) {
	if filepath.IsAbs(model) {
		return openFolder(model)
	}
	r, err := findRelease(model)
	if err != nil {
		return export{}, err
	}
	dir, err := filepath.Abs(r.dir(cacheDir))
	if err != nil {
		return export{}, err
	}
	checksums, err := r.verify(dir)
	if err != nil {
		return export{}, err
	}
	e := export{dir: dir, usage: usage{maxTokens: maxPassageTokens}}
	e.id = e.identify(r.name, checksums)
	e.graph, err = r.placeGraph(dir)
	return e, err
}

func openFolder(dir string) (export, error) {
	e, err := readFolder(dir)
	if err != nil {
		return export{}, err
	}
	// The weights may be in a file beside the graph: model.onnx_data or model.onnx.data.
	graphAndWeights, _ := fs.Glob(os.DirFS(dir), e.graph+"*")
	var checksums []string
	for _, name := range append(graphAndWeights, tokenizerFile) {
		sum, err := checksum(e.path(name))
		if err != nil {
			return export{}, err
		}
		checksums = append(checksums, sum)
	}
	e.id = e.identify(filepath.Base(dir), checksums)
	return e, nil
}

func readFolder(dir string) (export, error) {
	e := export{dir: dir}
	// The subfolder is first because hugot, given a name, looks for it in subfolders too.
	graphs := []string{"onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"}
	found := slices.IndexFunc(graphs, e.has)
	if found < 0 || !e.has(tokenizerFile) {
		return export{}, i18n.Messagef("%s is not a model's folder. It needs tokenizer.json, and model.onnx or onnx/model.onnx.", dir)
	}
	e.graph = graphs[found]
	return e, e.readUsage()
}

func (e *export) readUsage() error {
	var settings struct {
		MaxTokens  int                                       `json:"max_seq_length"`
		Prompts    struct{ Query, Document, Passage string } `json:"prompts"`
		PoolsFirst bool                                      `json:"pooling_mode_cls_token"`
		PoolsMean  bool                                      `json:"pooling_mode_mean_tokens"`
	}
	settings.PoolsMean = true
	for _, name := range []string{"sentence_bert_config.json", "config_sentence_transformers.json", "1_Pooling/config.json"} {
		content, err := os.ReadFile(e.path(name))
		if err == nil {
			err = json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &settings)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return i18n.Messagef("The model file %s cannot be read: %w.", e.path(name), err)
		}
	}
	if !settings.PoolsFirst && !settings.PoolsMean {
		return i18n.Messagef("The model in %s needs a kind of pooling other than mean or CLS. Choose another model.", e.dir)
	}
	e.usage = usage{
		poolsFirst:    settings.PoolsFirst,
		queryPrefix:   settings.Prompts.Query,
		passagePrefix: cmp.Or(settings.Prompts.Document, settings.Prompts.Passage),
		maxTokens:     maxPassageTokens,
	}
	if settings.MaxTokens > 0 {
		e.maxTokens = min(settings.MaxTokens, maxPassageTokens)
	}
	return nil
}

// identify covers everything that a vector depends on.
func (e *export) identify(name string, checksums []string) string {
	sum := sha256.Sum256(fmt.Append(nil, checksums, e.usage))
	return fmt.Sprintf("%s@%x", name, sum[:6])
}

func (e *export) path(name string) string { return filepath.Join(e.dir, name) }

func (e *export) has(name string) bool {
	_, err := os.Stat(e.path(name))
	return err == nil
}
