package segment

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

//go:embed common.txt
var commonList string

// commonWords holds the reduced weights of stop words and other common words, by stem.
var commonWords = sync.OnceValue(func() map[string]float64 {
	weights := map[string]float64{}
	var weight float64
	for line := range strings.Lines(commonList) {
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			number, _, _ := strings.Cut(heading, ":")
			weight, _ = strconv.ParseFloat(number, 64)
			continue
		}
		for word := range strings.FieldsSeq(line) {
			weights[stem(word)] = weight
		}
	}
	return weights
})
