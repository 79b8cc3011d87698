package testkit

import (
	"io/fs"
	"os"
	"testing"
)

// ModelCache returns the folder to use as JIYI_CACHE, where `make test` puts
// the default embedding model and the ONNX Runtime library. Code built with
// -tags ORT finds both there. Tests must not change it.
func ModelCache(tb testing.TB) string {
	tb.Helper()
	dir := Repo(".cache")
	for _, pattern := range []string{"models/granite-*/model.onnx_data", "*onnxruntime.*"} {
		if found, _ := fs.Glob(os.DirFS(dir), pattern); len(found) == 0 {
			tb.Skipf("needs the embedding model and ONNX Runtime, which `make test` fetches: %s has no %s", dir, pattern)
		}
	}
	return dir
}
