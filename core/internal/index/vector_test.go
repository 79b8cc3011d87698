package index

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/viterin/vek/vek32"
)

func TestAPackedVectorKeepsItsDotProducts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	unit := func(n int) []float32 {
		v := make([]float32, n)
		for i := range v {
			v[i] = float32(random.NormFloat64())
		}
		return vek32.DivNumber(v, vek32.Norm(v))
	}
	for _, n := range []int{1, 3, 4, 15, 16, 17, 32, 100, 384, 768} {
		stored := unit(n)
		packed, sum := pack(stored), make([]float32, n)
		packed.addTo(sum, +1)
		packed.addTo(sum, +1)
		packed.addTo(sum, -1)
		for _, query := range [][]float32{unit(n), stored} {
			want := vek32.Dot(query, stored)
			for way, got := range map[string]float32{
				"dot": packed.dot(query), "portable": dotInt16Portable(query, packed) / math.MaxInt16, "sum": vek32.Dot(query, sum),
			} {
				if math.Abs(float64(got-want)) > 5e-5 {
					t.Errorf("%s of %d numbers is %v, not %v", way, n, got, want)
				}
			}
		}
	}
}
