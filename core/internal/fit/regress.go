package main

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"jiyi/core/internal/logistic"
)

// ridge is the strength of the L2 penalty, which keeps a rare feature from getting a large weight.
const ridge = 3

type example struct {
	features logistic.Features
	positive bool
}

// regress returns the weights of a logistic regression, to three decimals.
func regress(examples []example) (logistic.Weights, error) {
	seen := logistic.Features{}
	for _, e := range examples {
		maps.Copy(seen, e.features)
	}
	names := slices.Sorted(maps.Keys(seen))
	rows := make([][]float64, len(examples))
	for i, e := range examples {
		rows[i] = []float64{1} // for the bias
		for _, name := range names {
			rows[i] = append(rows[i], e.features[name])
		}
	}
	sign := func(i int) float64 {
		if examples[i].positive {
			return 1
		}
		return -1
	}
	problem := optimize.Problem{
		Func: func(w []float64) float64 {
			loss := ridge * floats.Dot(w[1:], w[1:]) / 2
			for i, row := range rows {
				loss += math.Log1p(math.Exp(-sign(i) * floats.Dot(w, row)))
			}
			return loss
		},
		Grad: func(gradient, w []float64) {
			floats.ScaleTo(gradient, ridge, w)
			gradient[0] = 0
			for i, row := range rows {
				floats.AddScaled(gradient, -sign(i)*logistic.Sigmoid(-sign(i)*floats.Dot(w, row)), row)
			}
		},
	}
	result, err := optimize.Minimize(problem, make([]float64, len(names)+1), &optimize.Settings{GradientThreshold: 1e-2}, nil)
	if err != nil {
		return nil, err
	}
	weights := logistic.Weights{}
	for i, name := range append([]string{logistic.Bias}, names...) {
		weights[name] = math.Round(result.X[i]*1000) / 1000
	}
	return weights, nil
}
