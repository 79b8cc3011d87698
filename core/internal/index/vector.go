package index

import (
	"encoding/binary"
	"math"
)

// A packedVector is a vector of length 1, with each number as a little-endian int16.
// The store and the caches both hold it in this form, which is half the size of floats.
type packedVector []byte

func pack(vector []float32) packedVector {
	packed := make([]byte, 0, 2*len(vector))
	for _, x := range vector {
		packed = binary.LittleEndian.AppendUint16(packed, uint16(int16(math.Round(float64(x)*math.MaxInt16))))
	}
	return packed
}

func (p packedVector) len() int { return len(p) / 2 }

// addTo adds the vector to a sum or, with a sign of -1, subtracts it.
func (p packedVector) addTo(sum []float32, sign int) {
	for i := range p.len() {
		sum[i] += float32(sign) * (int16At(p, i) / math.MaxInt16)
	}
}

// dot returns the dot product with a vector of the same length.
func (p packedVector) dot(other []float32) float32 {
	return dotInt16(other[:p.len()], p) / math.MaxInt16
}

func int16At(packed []byte, i int) float32 {
	return float32(int16(binary.LittleEndian.Uint16(packed[2*i:])))
}

// dotInt16Portable is dotInt16 for any processor.
func dotInt16Portable(floats []float32, packed []byte) float32 {
	var a, b, c, d float32 // four sums, so that no addition waits for the one before
	for ; len(floats) >= 4 && len(packed) >= 8; floats, packed = floats[4:], packed[8:] {
		a += floats[0] * int16At(packed, 0)
		b += floats[1] * int16At(packed, 1)
		c += floats[2] * int16At(packed, 2)
		d += floats[3] * int16At(packed, 3)
	}
	for i, x := range floats {
		a += x * int16At(packed, i)
	}
	return a + b + c + d
}
