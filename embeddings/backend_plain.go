//go:build !cgo || !ORT

package embeddings

const builtForONNXRuntime = false

func freeNativeMemory() {}
