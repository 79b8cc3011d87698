package embeddings

import (
	"fmt"
	"strings"
	"testing"

	"jiyi/internal/testkit"
)

func BenchmarkLoad(b *testing.B) {
	cache := testkit.ModelCache(b)
	for b.Loop() {
		m, err := Load(cache, granite)
		must(b, err)
		must(b, m.Close())
	}
}

func BenchmarkEmbed(b *testing.B) {
	m := load(b, granite)
	for _, tokens := range []int{16, 30, 128, 512} {
		text := strings.Repeat(" cache", tokens-2)
		b.Run(fmt.Sprintf("%s/tokens=%d", m.Backend(), tokens), func(b *testing.B) {
			for b.Loop() {
				_, err := m.Passage(b.Context(), text)
				must(b, err)
			}
		})
	}
}
