// Command fit finds the weights of jiyi's fitted models on labelled sessions, and
// writes them to the weights.json of the package that uses them. Run it from the
// repository's root:
//
//	go run -tags ORT ./core/internal/fit rules SET...
//	JIYI_CACHE=.cache go run -tags ORT ./core/internal/fit recall SET...
//
// A SET is a path without its endings .jsonl.gz and .labels.json. To measure on a
// set that the weights have not seen, leave it out here and replay it.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"jiyi/core/internal/logistic"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

// target is a package with fitted models.
type target struct {
	weightsFile string
	examples    func(s set) (map[string][]example, error) // by model
}

var targets = map[string]target{
	"rules":  {"core/internal/distill/rules/weights.json", rulesExamples},
	"recall": {"core/internal/rank/weights.json", recallExamples},
}

func run(args []string) error {
	if len(args) < 2 || targets[args[0]].examples == nil {
		return errors.New("usage: fit rules|recall SET [SET]")
	}
	target, examples := targets[args[0]], map[string][]example{}
	for _, path := range args[1:] {
		s, err := readSet(path)
		if err != nil {
			return err
		}
		found, err := target.examples(s)
		if err != nil {
			return err
		}
		for model, more := range found {
			examples[model] = append(examples[model], more...)
		}
	}
	models := logistic.Models{}
	for model, all := range examples {
		weights, err := regress(all)
		if err != nil {
			return fmt.Errorf("%s: %w", model, err)
		}
		fmt.Printf("%s: %d examples\n", model, len(all))
		models[model] = weights
	}
	data, err := json.MarshalIndent(models, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(target.weightsFile, append(data, '\n'), 0o644)
}
