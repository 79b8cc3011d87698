package embeddings

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/knights-analytics/hugot"
	"github.com/knights-analytics/hugot/options"

	"jiyi/internal/i18n"
)

// Backend is what runs a model.
type Backend string

// The backends. They give the same vectors, but Go is far slower.
const (
	ONNXRuntime Backend = "onnxruntime"
	PureGo      Backend = "go"
)

// Backend says what runs the model.
func (m *Model) Backend() Backend {
	if m.fallback != nil {
		return PureGo
	}
	return ONNXRuntime
}

// Fallback says why ONNX Runtime is not the backend, with the remedy, or is nil.
func (m *Model) Fallback() error { return m.fallback }

// onnxRuntime is the process's one ONNX Runtime environment, which is shared by
// all models and never closed.
var onnxRuntime struct {
	sync.Mutex
	options *options.Options
}

// chooseBackend starts ONNX Runtime, or else returns the pure Go backend and why.
func chooseBackend(cacheDir string) (backend *options.Options, fallback error) {
	onnxRuntime.Lock()
	defer onnxRuntime.Unlock()
	if onnxRuntime.options == nil {
		if onnxRuntime.options, fallback = startONNXRuntime(cacheDir); fallback != nil {
			return pureGo(), fallback
		}
	}
	return onnxRuntime.options, nil
}

func startONNXRuntime(cacheDir string) (*options.Options, error) {
	if !builtForONNXRuntime {
		return nil, i18n.Messagef("This jiyi was built without ONNX Runtime. Install it with `make install`.")
	}
	dir, err := findLibrary(cacheDir)
	if err != nil {
		return nil, err
	}
	// Later versions of the library report to their maker in spite of hugot's opt-out.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return nil, err
	}
	var started *options.Options
	_, err = hugot.NewORTSession(context.Background(),
		options.WithOnnxLibraryPath(dir),
		// Without a pool of threads nothing spins when idle, and a text takes one core.
		options.WithIntraOpNumThreads(1),
		options.WithInterOpNumThreads(1),
		options.WithMemPattern(false), // it would be planned and kept for every length of text
		func(o *options.Options) error { started = o; return nil },
	)
	if err != nil {
		return nil, i18n.Messagef("ONNX Runtime in %s does not load: %w. Install jiyi again with `make install`.", dir, err)
	}
	return started, nil
}

// findLibrary looks beside the binary, symlinks resolved, then where `make
// install` puts it, and last in cacheDir.
func findLibrary(cacheDir string) (dir string, err error) {
	binary, err := os.Executable()
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(binary); err == nil {
		binary = resolved
	}
	bin := filepath.Dir(binary)
	for _, dir := range []string{bin, filepath.Join(bin, "..", "lib", "jiyi"), cacheDir} {
		if _, err := os.Stat(filepath.Join(dir, libraryName())); err == nil {
			return dir, nil
		}
	}
	return "", i18n.Messagef("%s is not in %s. Install jiyi again with `make install`.", libraryName(), bin)
}

func libraryName() string {
	switch runtime.GOOS {
	case "windows":
		return "onnxruntime.dll"
	case "darwin":
		return "libonnxruntime.dylib"
	}
	return "libonnxruntime.so"
}

func pureGo() *options.Options {
	o := options.Defaults()
	o.Backend = "GO"
	// The backend compiles and keeps a program for each length, so texts are padded to a few.
	o.GoMLXOptions.BatchBuckets = []int{1}
	o.GoMLXOptions.SequenceBuckets = []int{16, 32, 64, 128, maxQueryTokens, 320, maxPassageTokens}
	return o
}
