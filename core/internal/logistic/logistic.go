// Package logistic scores named features with the weights of a logistic
// regression. The program in core/internal/fit finds the weights.
package logistic

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
)

// Bias names the weight that is added whatever the features.
const Bias = "bias"

// Features describe one example. A feature that is absent is 0.
type Features map[string]float64

// Flag sets a feature to 1 or 0.
func (f Features) Flag(name string, on bool) {
	if f[name] = 0; on {
		f[name] = 1
	}
}

// Weights holds the weight of each feature, and Bias.
type Weights map[string]float64

// Logit returns the log odds that an example is a positive one.
func (w Weights) Logit(f Features) float64 {
	logit := w[Bias]
	for _, name := range slices.Sorted(maps.Keys(f)) { // a fixed order gives the same sum each time
		logit += w[name] * f[name]
	}
	return logit
}

// Probability returns the probability that an example is a positive one.
func (w Weights) Probability(f Features) float64 { return Sigmoid(w.Logit(f)) }

// Sigmoid turns log odds into a probability.
func Sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// Models holds several sets of weights by name, as a weights.json does.
type Models map[string]Weights

// MustParse reads an embedded weights.json.
func MustParse(data []byte) Models {
	var models Models
	if err := json.Unmarshal(data, &models); err != nil {
		panic(err)
	}
	return models
}
