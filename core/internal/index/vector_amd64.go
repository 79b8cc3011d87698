package index

import "golang.org/x/sys/cpu"

// dotInt16 multiplies floats by as many packed int16 values, and returns the sum.
func dotInt16(floats []float32, packed []byte) float32 {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA && len(floats) > 0 && len(floats)%16 == 0 {
		return dotInt16AVX2(&floats[0], &packed[0], len(floats))
	}
	return dotInt16Portable(floats, packed)
}

// dotInt16AVX2 needs n to be a positive multiple of 16.
//
//go:noescape
func dotInt16AVX2(floats *float32, packed *byte, n int) float32
