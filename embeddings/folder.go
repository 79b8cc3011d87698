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
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/internal/i18n"
)

const (
	tokenizerFile = "tokenizer.json"

	maxPassageTokens = 512
	maxQueryTokens   = 192
)

// A modelFolder holds a model in the layout of a Hugging Face ONNX export.
type modelFolder struct {
	id    string
	dir   string
	graph string // relative to dir
	settings
}

// settings say how to use a model, as sentence-transformers' config files do. They are
// hashed into the model's ID, so a new or reordered field makes every stored vector stale.
type settings struct {
	clsPooling    bool // use the first token's vector, not the mean of all tokens
	queryPrefix   string
	passagePrefix string
	maxTokens     int
}

// Validate returns an error unless model is a known name or a model's folder. It loads nothing.
func Validate(model string) (err error) {
	if filepath.IsAbs(model) {
		_, err = readFolder(model)
	} else {
		_, err = findRelease(model)
	}
	return err
}

func openModel(cacheDir, model string) (modelFolder, error) {
	if filepath.IsAbs(model) {
		return openFolder(model)
	}
	r, err := findRelease(model)
	if err != nil {
		return modelFolder{}, err
	}
	dir, err := filepath.Abs(r.dir(cacheDir))
	if err != nil {
		return modelFolder{}, err
	}
	checksums, err := r.verify(dir)
	if err != nil {
		return modelFolder{}, err
	}
	m := modelFolder{dir: dir, settings: settings{maxTokens: maxPassageTokens}}
	m.id = m.computeID(r.name, checksums)
	m.graph, err = r.writeGraph(dir)
	return m, err
}

func openFolder(dir string) (modelFolder, error) {
	m, err := readFolder(dir)
	if err != nil {
		return modelFolder{}, err
	}
	// The weights may be in a file beside the graph: model.onnx_data or model.onnx.data.
	graphAndWeights, _ := fs.Glob(os.DirFS(dir), m.graph+"*")
	var checksums []string
	for _, name := range append(graphAndWeights, tokenizerFile) {
		sum, err := checksum(m.path(name))
		if err != nil {
			return modelFolder{}, err
		}
		checksums = append(checksums, sum)
	}
	m.id = m.computeID(filepath.Base(dir), checksums)
	return m, nil
}

func readFolder(dir string) (modelFolder, error) {
	m := modelFolder{dir: dir}
	// onnx/ comes first because hugot looks up a file by its name in subfolders too.
	graphs := []string{"onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"}
	found := slices.IndexFunc(graphs, m.has)
	if found < 0 || !m.has(tokenizerFile) {
		return modelFolder{}, i18n.Messagef("%s is not a model's folder. It needs tokenizer.json, and model.onnx or onnx/model.onnx.", dir)
	}
	m.graph = graphs[found]
	return m, m.readSettings()
}

func (m *modelFolder) readSettings() error {
	var saved struct {
		MaxTokens int                                       `json:"max_seq_length"`
		Prompts   struct{ Query, Document, Passage string } `json:"prompts"`
	}
	var pooling json.RawMessage
	err := cmp.Or(
		m.readJSON("sentence_bert_config.json", &saved),
		m.readJSON("config_sentence_transformers.json", &saved),
		m.readJSON("1_Pooling/config.json", &pooling),
	)
	if err != nil {
		return err
	}
	mode := strings.Join(poolingModes(gjson.ParseBytes(pooling)), "+")
	if mode != "cls" && mode != "mean" {
		return i18n.Messagef("The model in %s needs a kind of pooling other than mean or CLS. Choose another model.", m.dir)
	}
	m.settings = settings{
		clsPooling:    mode == "cls",
		queryPrefix:   saved.Prompts.Query,
		passagePrefix: cmp.Or(saved.Prompts.Document, saved.Prompts.Passage),
		maxTokens:     maxPassageTokens,
	}
	if saved.MaxTokens > 0 {
		m.maxTokens = min(saved.MaxTokens, maxPassageTokens)
	}
	return nil
}

// readJSON decodes one of the model's files into target, if the file exists.
func (m *modelFolder) readJSON(name string, target any) error {
	content, err := os.ReadFile(m.path(name))
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), target)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return i18n.Messagef("The model file %s cannot be read: %w.", m.path(name), err)
	}
	return nil
}

// computeID hashes everything that a vector depends on: the files and the settings.
func (m *modelFolder) computeID(name string, checksums []string) string {
	sum := sha256.Sum256(fmt.Append(nil, checksums, m.settings))
	return fmt.Sprintf("%s@%x", name, sum[:6])
}

func (m *modelFolder) path(name string) string { return filepath.Join(m.dir, name) }

func (m *modelFolder) has(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}
