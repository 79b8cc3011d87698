//go:build cgo && ORT

package embeddings

const builtForONNXRuntime = true
