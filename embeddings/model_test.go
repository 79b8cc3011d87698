package embeddings

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// folder makes a user's folder of these files and, like Hugging Face's own
// cache, of links: to the small known model's.
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "我的 model #1 (100%)")
	must(t, os.MkdirAll(filepath.Join(dir, "onnx"), 0o700))
	source := pulled(t, miniLM)
	for _, name := range []string{tokenizerFile, "onnx/model.onnx"} {
		if _, replaced := files[name]; !replaced {
			must(t, os.Symlink(filepath.Join(source, name), filepath.Join(dir, name)))
		}
	}
	for name, content := range files {
		write(t, filepath.Join(dir, name), []byte(content))
	}
	return dir
}

func TestAFolderIsUsedAsItsSettingsSay(t *testing.T) {
	row := references(t, miniLM)[4]
	plain := load(t, folder(t, nil))
	checkVectors(t, plain, []reference{row})

	prompted := load(t, folder(t, map[string]string{
		"config_sentence_transformers.json": "\ufeff{\"prompts\": {\"query\": \"query: \",\r\n\"passage\": \"passage: \"}}\r\n",
	}))
	for prefix, embed := range map[string]func(context.Context, string) ([]float32, error){"query: ": prompted.Query, "passage: ": prompted.Passage} {
		got, err := embed(t.Context(), row.Text)
		must(t, err)
		want, err := plain.Passage(t.Context(), prefix+row.Text)
		must(t, err)
		if cosine(got, want) < 0.9999 {
			t.Errorf("the prefix %q is not used", prefix)
		}
	}

	first := load(t, folder(t, map[string]string{"1_Pooling/config.json": `{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}`}))
	got, err := first.Passage(t.Context(), row.Text)
	must(t, err)
	if similarity := cosine(got, row.FirstToken); similarity < 0.99 {
		t.Errorf("CLS pooling has a cosine of %.3f with the first token's vector", similarity)
	}
	if plain.ID() == prompted.ID() || plain.ID() == first.ID() {
		t.Errorf("different vectors share an id: %s, %s, %s", plain.ID(), prompted.ID(), first.ID())
	}
}

func TestIDFollowsTheWeights(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, tokenizerFile), nil)
	write(t, filepath.Join(dir, "model.onnx"), nil)
	id := func(weights string) string {
		write(t, filepath.Join(dir, "model.onnx_data"), []byte(weights))
		e, err := openFolder(dir)
		must(t, err)
		return e.id
	}
	if one, same, other := id("1"), id("1"), id("2"); one != same || one == other {
		t.Errorf("ids %s, %s, %s", one, same, other)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	empty, damaged := t.TempDir(), t.TempDir()
	for _, f := range catalog[0].files {
		write(t, filepath.Join(catalog[0].dir(damaged), f.name), []byte("cut off"))
	}
	for _, s := range []struct {
		name, cache, model string
		files              map[string]string // of a folder to load instead
		kind               error
		says               string
	}{
		{name: "not downloaded", cache: empty, model: granite, kind: ErrNotDownloaded, says: "jiyi model pull"},
		{name: "damaged", cache: damaged, model: granite, kind: ErrCorrupt, says: "jiyi model pull"},
		{name: "unknown name", model: "granit", says: granite},
		{name: "empty folder", model: empty, says: "model.onnx"},
		{name: "broken graph", files: map[string]string{"onnx/model.onnx": "version 1"}, says: "cannot be run"},
		{name: "broken tokenizer", files: map[string]string{tokenizerFile: `{"model":`}, says: "not valid JSON"},
		{name: "empty tokenizer", files: map[string]string{tokenizerFile: `{}`}, says: "tokenizer"},
		{name: "other BPE", files: map[string]string{tokenizerFile: `{"model": {"type": "BPE"}}`}, says: "BPE"},
		{name: "other pooling", files: map[string]string{"1_Pooling/config.json": `{"pooling_mode_mean_tokens": false}`}, says: "pooling"},
		{name: "broken settings", files: map[string]string{"sentence_bert_config.json": `{`}, says: "sentence_bert_config.json"},
	} {
		t.Run(s.name, func(t *testing.T) {
			if s.files != nil {
				s.model = folder(t, s.files)
			}
			before, _ := os.Getwd()
			_, err := Load(s.cache, s.model)
			if !strings.Contains(fmt.Sprint(err), s.says) || s.kind != nil && !errors.Is(err, s.kind) {
				t.Errorf("got %v, want %q and %v", err, s.says, s.kind)
			}
			if after, _ := os.Getwd(); after != before {
				t.Errorf("the working directory is now %s", after)
			}
		})
	}
}

func TestALongTextIsCutToItsWindow(t *testing.T) {
	tokenize, err := loadTokenizer(filepath.Join(pulled(t, granite), tokenizerFile))
	must(t, err)
	ends, err := tokenize("begin end")
	must(t, err)
	for _, middle := range []string{"word ", "没有标点", "x", "\n", "a\xff"} {
		ids, err := window{head: 96, tail: 96}.tokens(tokenize, "begin "+strings.Repeat(middle, 1<<20)+". end")
		must(t, err)
		if len(ids) > 192 || !slices.Equal(ids[:2], ends[:2]) || !slices.Equal(ids[len(ids)-2:], ends[2:]) {
			t.Errorf("%q: %v", middle, ids)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	m, rows := load(t, miniLM), references(t, miniLM)[:6]

	for range m.MaxPassages() {
		m.passages.slots <- struct{}{} // as while a passage is being embedded
	}
	var queries sync.WaitGroup
	for _, row := range rows {
		queries.Go(func() {
			if vector, err := m.Query(t.Context(), row.Text); err != nil || cosine(vector, row.Vector) < 0.99 {
				t.Errorf("%q: wrong vector, %v", row.Text, err)
			}
		})
	}
	queries.Wait()
	ctx, giveUp := context.WithCancel(t.Context())
	go giveUp()
	if _, err := m.Passage(ctx, "waits for its turn"); !errors.Is(err, context.Canceled) {
		t.Errorf("a waiting passage got %v", err)
	}

	must(t, m.Close())
	if _, err := m.Query(t.Context(), "too late"); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestTheModelLeavesCoresToTheUser(t *testing.T) {
	for cores, want := range map[int]int{1: 1, 2: 2, 4: 2, 6: 3, 8: 4, 64: 4} {
		if got := spareCores(cores); got != want {
			t.Errorf("of %d cores it takes %d, not %d", cores, got, want)
		}
	}
}
