//go:build !amd64

package index

func dotInt16(floats []float32, packed []byte) float32 { return dotInt16Portable(floats, packed) }
