package embeddings

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var weights = bytes.Repeat([]byte("0123456789"), 100)

func pin(name string, content []byte) file {
	return file{name: name, size: int64(len(content)), sha256: fmt.Sprintf("%x", sha256.Sum256(content))}
}

func tinyRelease() release {
	return release{
		name: "tiny", repository: "maker/tiny", revision: "0123456789abcdef",
		files: []file{pin("onnx/model.onnx", weights)},
	}
}

// hub stands in for Hugging Face. It gives its answers in turn, the last one
// again and again, and returns a function that lists the ranges asked for,
// each after its revision if that is not the pinned one.
func hub(t *testing.T, answers ...http.HandlerFunc) (ranges func() []string) {
	t.Helper()
	usual := firstRetryDelay
	firstRetryDelay = time.Microsecond
	t.Cleanup(func() { firstRetryDelay = usual })
	var mu sync.Mutex
	var asked []string
	routes := http.NewServeMux()
	routes.HandleFunc("GET /mirror/maker/tiny/resolve/{revision}/onnx/model.onnx", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		answer := answers[min(len(asked), len(answers)-1)]
		asked = append(asked, strings.TrimPrefix(r.PathValue("revision"), tinyRelease().revision)+r.Header.Get("Range"))
		mu.Unlock()
		answer(w, r)
	})
	routes.HandleFunc("GET /cdn", serve(weights))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/mirror/")
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(asked)
	}
}

func serve(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func ignoreRange(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(weights) }

func redirect(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/cdn", http.StatusFound) }

func breakOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
	_, _ = w.Write(weights[:400])
	_ = http.NewResponseController(w).Flush()
}

// trickle sends a hundred more bytes, and breaks off.
func trickle(w http.ResponseWriter, r *http.Request) {
	var offset int
	_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &offset) // the first request has none
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)-offset))
	w.WriteHeader(http.StatusPartialContent)
	_, _ = w.Write(weights[offset : offset+100])
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func stall(w http.ResponseWriter, r *http.Request) {
	breakOff(w, r)
	<-r.Context().Done()
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, content, 0o600))
}

func TestPull(t *testing.T) {
	type answers = []http.HandlerFunc
	good, wrong := serve(weights), bytes.Repeat([]byte("x"), len(weights))
	for _, s := range []struct {
		name       string
		file, part []byte // what is there before
		answers    answers
		ranges     []string
		failure    string
	}{
		{name: "from nothing", answers: answers{good}, ranges: []string{""}},
		{name: "already there", file: weights, answers: answers{good}},
		{name: "damaged file", file: wrong, answers: answers{good}, ranges: []string{""}},
		{name: "half there", part: weights[:300], answers: answers{good}, ranges: []string{"bytes=300-"}},
		{name: "half there, redirected", part: weights[:300], answers: answers{redirect}, ranges: []string{"bytes=300-"}},
		{name: "whole but not renamed", part: weights, answers: answers{good}},
		{name: "damaged half", part: wrong[:300], answers: answers{good}, ranges: []string{"bytes=300-", ""}},
		{name: "too much there", part: slices.Concat(weights, wrong), answers: answers{good}, ranges: []string{""}},
		{name: "server without ranges", part: weights[:300], answers: answers{ignoreRange}, ranges: []string{"bytes=300-"}},
		{name: "connection breaks", answers: answers{breakOff, good}, ranges: []string{"", "bytes=400-"}},
		{name: "wrong content", answers: answers{serve(wrong)}, ranges: []string{"", "", ""}, failure: "checksum"},
		{name: "a sign-in page", answers: answers{serve([]byte("<html>"))}, ranges: []string{"", "", ""}, failure: "checksum"},
		{name: "not found", answers: answers{http.NotFound}, ranges: []string{"", "main"}, failure: "404 Not Found"},
		{name: "only the main branch", answers: answers{status(403), breakOff, good}, ranges: []string{"", "main", "mainbytes=400-"}},
		{name: "another file on main", answers: answers{http.NotFound, serve(wrong)}, ranges: []string{"", "main", "main", "main"}, failure: "checksum"},
		{name: "busy for a while", answers: answers{status(503), status(429), good}, ranges: []string{"", "", ""}},
		{name: "busy for good", answers: answers{status(503)}, ranges: []string{"", "", "", "", ""}, failure: "503"},
		{name: "out of reach for a while", answers: answers{breakOff, hangUp, good}, ranges: []string{"", "bytes=400-", "bytes=400-"}},
		{name: "breaks at the same place", answers: answers{breakOff}, ranges: []string{"", "bytes=400-", "bytes=400-", "bytes=400-", "bytes=400-"}, failure: "EOF"},
		{name: "breaks ten times", answers: answers{trickle}, ranges: []string{
			"", "bytes=100-", "bytes=200-", "bytes=300-", "bytes=400-", "bytes=500-", "bytes=600-", "bytes=700-", "bytes=800-", "bytes=900-",
		}},
	} {
		t.Run(s.name, func(t *testing.T) {
			r, dir, ranges := tinyRelease(), t.TempDir(), hub(t, s.answers...)
			for name, content := range map[string][]byte{"model.onnx": s.file, "model.onnx.part": s.part} {
				if content != nil {
					write(t, filepath.Join(dir, "onnx", name), content)
				}
			}
			var left int64
			err := r.pull(t.Context(), dir, func(done, total int64) { left = total - done })
			if !slices.Equal(ranges(), s.ranges) {
				t.Errorf("asked for %q, want %q", ranges(), s.ranges)
			}
			_, state := r.verify(dir)
			if s.failure == "" && (err != nil || state != nil || left != 0) {
				t.Errorf("pull: %v; afterwards: %v; progress stopped %d bytes short", err, state, left)
			}
			if s.failure != "" && (!strings.Contains(fmt.Sprint(err), s.failure) || !errors.Is(state, ErrNotDownloaded)) {
				t.Errorf("pull: %v, want %q; afterwards: %v", err, s.failure, state)
			}
		})
	}
}

func TestAnInterruptedPullGoesOn(t *testing.T) {
	r, dir, ranges := tinyRelease(), t.TempDir(), hub(t, stall, serve(weights))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if err := r.pull(ctx, dir, func(int64, int64) { interrupt() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want it cancelled", err)
	}
	must(t, r.pull(t.Context(), dir, func(int64, int64) {}))
	if want := []string{"", "bytes=400-"}; !slices.Equal(ranges(), want) {
		t.Errorf("asked for %q, want %q", ranges(), want)
	}
}

func TestPullGivesUpOnASilentServer(t *testing.T) {
	defer func(usual time.Duration) { stallTimeout = usual }(stallTimeout)
	stallTimeout = 20 * time.Millisecond
	hub(t, stall)
	err := tinyRelease().pull(t.Context(), t.TempDir(), func(int64, int64) {})
	if !strings.Contains(fmt.Sprint(err), "stopped sending") {
		t.Errorf("got %v", err)
	}
}

func TestAnUnreachableHubNamesTheMirrorSetting(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(hangUp))
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL)
	err := Pull(t.Context(), t.TempDir(), catalog[0].name, func(int64, int64) {})
	if text := fmt.Sprint(err); !strings.Contains(text, "cannot be reached") || !strings.Contains(text, "HF_ENDPOINT") {
		t.Errorf("got %v", err)
	}
}

func TestPullsAtOnceDownloadOnce(t *testing.T) {
	r, dir, ranges := tinyRelease(), t.TempDir(), hub(t, serve(weights))
	var pulls sync.WaitGroup
	for range 4 {
		pulls.Go(func() {
			if err := r.pull(t.Context(), dir, func(int64, int64) {}); err != nil {
				t.Error(err)
			}
		})
	}
	pulls.Wait()
	if _, err := r.verify(dir); err != nil || len(ranges()) != 1 {
		t.Errorf("%d downloads; afterwards: %v", len(ranges()), err)
	}
}

func TestPullQuantizesAndKeepsOnlyTheResult(t *testing.T) {
	const one, half, minusTwo = "\x80\x3f", "\x00\x3f", "\x00\xc0" // in bfloat16
	header := `{"__metadata__": {}, "b": {"shape": [1], "data_offsets": [0, 2]}, "a": {"shape": [2, 2], "data_offsets": [2, 10]}}`
	source := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+half+one+half+minusTwo+half...)
	want, err := binary.Append(nil, binary.LittleEndian, struct {
		A      [4]int8 // transposed
		Scales [2]float32
		B      float32
	}{[4]int8{64, -64, 32, 16}, [2]float32{1.0 / 64, 2.0 / 64}, 0.5})
	must(t, err)

	r, dir := tinyRelease(), t.TempDir()
	r.files = []file{pin("quantized", want)}
	r.files[0].source = new(pin("onnx/model.onnx", source))
	hub(t, serve(source))
	killed := filepath.Join(dir, ".quantized.123.tmp")
	write(t, killed, want[:3])
	must(t, r.pull(t.Context(), dir, func(int64, int64) {}))
	_, err = r.verify(dir)
	must(t, err)
	for _, path := range []string{killed, filepath.Join(dir, "onnx", "model.onnx")} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is left over", path)
		}
	}
}
