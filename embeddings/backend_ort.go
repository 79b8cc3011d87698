//go:build cgo && ORT

package embeddings

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void trim(void) {
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}
*/
import "C"

const builtForONNXRuntime = true

// freeNativeMemory returns to the system what ONNX Runtime has freed, and glibc would keep.
func freeNativeMemory() { C.trim() }
