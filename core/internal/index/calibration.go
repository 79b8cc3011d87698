package index

import (
	"context"

	"github.com/viterin/vek/vek32"

	"jiyi/core/memory"
	"jiyi/embeddings"
)

// A calibration makes cosines mean the same whatever the model: one model gives 0.7 to
// texts that have nothing in common, and another 0.
type calibration struct{ unrelated, related float64 }

// similarity is 0 for unrelated texts, and 1 for a question and its answer.
func (s calibration) similarity(cosine float64) float64 {
	return (cosine - s.unrelated) / (s.related - s.unrelated)
}

// probes are questions and their answers. They are in English, which every model reads.
var probes = [][2]string{
	{"why does the build fail on CI?", "The pipeline broke because the runner had an old compiler."},
	{"which database do we use?", "Orders are stored in PostgreSQL."},
	{"how do users sign in?", "Login goes through OAuth with short-lived tokens."},
	{"the page scrolls slowly", "Rendering lagged until the long list was virtualised."},
}

func calibrate(ctx context.Context, model *embeddings.Model) (s calibration, err error) {
	questions, answers := make([][]float32, len(probes)), make([][]float32, len(probes))
	for i, probe := range probes {
		if questions[i], err = model.Query(ctx, probe[0]); err != nil {
			return s, err
		}
		if answers[i], err = model.Passage(ctx, probe[1]); err != nil {
			return s, err
		}
	}
	n := float64(len(probes))
	for i, question := range questions {
		for j, answer := range answers {
			if cosine := float64(vek32.Dot(question, answer)); i == j {
				s.related += cosine / n
			} else {
				s.unrelated += cosine / (n * (n - 1))
			}
		}
	}
	if s.related <= s.unrelated {
		return s, memory.Errorf(memory.Invalid, "The model cannot tell related texts from unrelated ones. Choose another with `jiyi config set embeddings.model`.")
	}
	return s, nil
}
