package embeddings

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jiyi/internal/testkit"
)

const (
	granite = "granite-embedding-97m-multilingual-r2"
	miniLM  = "all-MiniLM-L6-v2"
)

// A reference is a line of what testdata/reference.py writes.
type reference struct {
	Text       string
	IDs        []uint32
	Vector     []float32
	FirstToken []float32 `json:"first_token"`
}

func references(tb testing.TB, model string) (rows []reference) {
	tb.Helper()
	content, err := os.ReadFile(testkit.Repo("embeddings", "testdata", model+".jsonl"))
	must(tb, err)
	for line := range bytes.Lines(content) {
		var row reference
		must(tb, json.Unmarshal(line, &row))
		rows = append(rows, row)
	}
	return rows
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// pulled returns the folder of a known model in the tests' cache.
func pulled(tb testing.TB, name string) string {
	tb.Helper()
	cache := testkit.ModelCache(tb)
	r, err := findRelease(name)
	must(tb, err)
	if _, err := r.verify(r.dir(cache)); err != nil {
		tb.Skipf("needs a model that `make test` fetches: %v", err)
	}
	return r.dir(cache)
}

func load(tb testing.TB, model string) *Model {
	tb.Helper()
	if !filepath.IsAbs(model) {
		pulled(tb, model)
	}
	m, err := Load(testkit.ModelCache(tb), model)
	must(tb, err)
	tb.Cleanup(func() { must(tb, m.Close()) })
	return m
}

func cosine(a, b []float32) float64 { return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b)) }

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func checkTokens(t *testing.T, path string, rows []reference) {
	t.Helper()
	tokenize, err := loadTokenizer(path)
	must(t, err)
	for _, row := range rows {
		if ids, err := tokenize(row.Text); err != nil || !slices.Equal(ids, row.IDs) {
			t.Errorf("%q:\n got %v, %v\nwant %v", row.Text, ids, err, row.IDs)
		}
	}
}

func checkVectors(t *testing.T, m *Model, rows []reference) {
	t.Helper()
	lowest := 1.0
	for _, row := range rows {
		vector, err := m.Passage(t.Context(), row.Text)
		must(t, err)
		similarity, length := cosine(vector, row.Vector), math.Sqrt(dot(vector, vector))
		if !(similarity >= 0.99) || math.Abs(length-1) > 1e-4 {
			t.Errorf("%q: cosine %.4f with the reference, length %.4f", row.Text, similarity, length)
		}
		lowest = min(lowest, similarity)
	}
	t.Logf("lowest cosine: %.4f", lowest)
}

func TestKnownModelsMatchTheReference(t *testing.T) {
	for _, r := range catalog {
		t.Run(r.name, func(t *testing.T) {
			checkTokens(t, filepath.Join(pulled(t, r.name), tokenizerFile), references(t, r.name))
			m := load(t, r.name)
			if !builtForONNXRuntime {
				t.Skip("needs -tags ORT")
			}
			if m.Backend() != ONNXRuntime {
				t.Fatalf("backend %s: %v", m.Backend(), m.Fallback())
			}
			checkVectors(t, m, references(t, r.name))
		})
	}
}

func TestPureGoMatchesTheReference(t *testing.T) {
	testkit.FullOnly(t)
	for _, r := range catalog {
		t.Run(r.name, func(t *testing.T) {
			pulled(t, r.name)
			cache := t.TempDir() // the models without the library
			must(t, os.Symlink(filepath.Join(testkit.ModelCache(t), "models"), filepath.Join(cache, "models")))
			started := onnxRuntime.options
			onnxRuntime.options = nil
			defer func() { onnxRuntime.options = started }()

			m, err := Load(cache, r.name)
			must(t, err)
			defer m.Close()
			if m.Backend() != PureGo || m.Fallback() == nil {
				t.Fatalf("backend %s, reason %v", m.Backend(), m.Fallback())
			}
			checkVectors(t, m, references(t, r.name)[1:3])
		})
	}
}

// Most multilingual models that a user may bring have a tokenizer of this kind.
func TestUnigramTokensMatchTheReference(t *testing.T) {
	r := release{repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"}
	f := file{name: tokenizerFile, size: 9081518, sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"}
	dir := filepath.Join(testkit.ModelCache(t), "unigram")
	if err := r.install(t.Context(), dir, f, func(int64) {}); err != nil {
		t.Skipf("needs a download: %v", err)
	}
	checkTokens(t, filepath.Join(dir, f.name), references(t, filepath.Base(r.repository)))
}
