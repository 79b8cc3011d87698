package embeddings

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/knights-analytics/hugot"
	"github.com/knights-analytics/hugot/options"

	"jiyi/internal/i18n"
)

// Backend is the inference engine that runs a model.
type Backend string

// The backends. They give the same vectors, but Go is far slower.
const (
	ONNXRuntime Backend = "onnxruntime"
	PureGo      Backend = "go"
)

// Backend returns the backend that runs the model.
func (m *Model) Backend() Backend {
	if m.fallback != nil {
		return PureGo
	}
	return ONNXRuntime
}

// Fallback returns why ONNX Runtime is not in use and how to fix that, or nil if it is.
func (m *Model) Fallback() error { return m.fallback }

// onnxRuntime is the process's one ONNX Runtime environment, which is shared by
// all models and never closed.
var onnxRuntime struct {
	sync.Mutex
	options *options.Options
}

// chooseBackend starts ONNX Runtime. If that fails, it returns the pure Go backend and the cause.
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
		return nil, i18n.Messagef("This jiyi was built without ONNX Runtime. Install it from a release, or with `make install`.")
	}
	if err := checkMacOS(macOSVersion()); err != nil {
		return nil, err
	}
	dir, err := findLibrary(cacheDir)
	if err != nil {
		return nil, err
	}
	// Later versions of the library send telemetry in spite of hugot's opt-out.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return nil, err
	}
	var started *options.Options
	_, err = hugot.NewORTSession(context.Background(),
		options.WithOnnxLibraryPath(dir),
		// One thread: a pool speeds up a text only if it spins, and that slows bulk embedding.
		options.WithIntraOpNumThreads(1),
		options.WithInterOpNumThreads(1),
		options.WithMemPattern(false), // it would cache a memory plan for every text length
		func(o *options.Options) error { started = o; return nil },
	)
	if err != nil {
		return nil, loadError(runtime.GOOS, dir, err)
	}
	return started, nil
}

// loadError adds the likeliest remedy on a system to the cause for which the library did not load.
func loadError(system, dir string, cause error) error {
	if system == "windows" {
		return i18n.Messagef("ONNX Runtime in %s does not load: %w. Install the latest Microsoft Visual C++ Redistributable, and run `jiyi stop`.", dir, cause)
	}
	return i18n.Messagef("ONNX Runtime in %s does not load: %w. Install jiyi again, from a release or with `make install`.", dir, cause)
}

// checkMacOS returns an error for a version of macOS that the library does not run on.
func checkMacOS(version string) error {
	const minMajor = 14
	major, _, _ := strings.Cut(version, ".")
	if n, err := strconv.Atoi(major); err == nil && n < minMajor {
		return i18n.Messagef("ONNX Runtime needs macOS %d or later, and this is macOS %s. Upgrade macOS for fast search by meaning.", minMajor, version)
	}
	return nil
}

// findLibrary returns the folder that holds ONNX Runtime. It looks next to the binary,
// with symlinks resolved, then where `make install` puts it, and last in cacheDir.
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
	return "", i18n.Messagef("%s is not in %s. Install jiyi again, from a release or with `make install`.", libraryName(), bin)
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
	// The backend compiles and caches a program for each input length, so pad inputs to a few lengths.
	o.GoMLXOptions.BatchBuckets = []int{1}
	o.GoMLXOptions.SequenceBuckets = []int{16, 32, 64, 128, maxQueryTokens, 320, maxPassageTokens}
	return o
}
