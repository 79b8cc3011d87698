// Command fit finds the weights of jiyi's fitted models on labelled sessions, and
// writes them to the weights.json of the package that uses them. Run it from the
// repository's root:
//
//	go run -tags ORT ./core/internal/fit rules SET...
//	JIYI_CACHE=.cache go run -tags ORT ./core/internal/fit recall SET...
//
// A SET is a path without its endings .jsonl.gz and .labels.json. With -held-out DIR,
// it also writes into DIR, for each set, the weights that the other sets give. Build with
// those and replay that set, to measure on sessions that the weights have not seen.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/logistic"
)

var heldOutDir = flag.String("held-out", "", "a folder for the weights without each set")

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

// examples holds one set's examples, by model.
type examples = map[string][]example

// target is a package with fitted models.
type target struct {
	weightsFile string
	examples    func(s set) (examples, error)
}

var targets = map[string]target{
	"rules":  {"core/internal/distill/rules/weights.json", rulesExamples},
	"recall": {"core/internal/rank/weights.json", recallExamples},
}

func run(args []string) error {
	if len(args) < 2 || targets[args[0]].examples == nil {
		return errors.New("usage: fit [-held-out DIR] rules|recall SET [SET]")
	}
	target, paths := targets[args[0]], args[1:]
	bySet := make([]examples, len(paths))
	for i, path := range paths {
		s, err := readSet(path)
		if err != nil {
			return err
		}
		if bySet[i], err = target.examples(s); err != nil {
			return err
		}
	}
	if err := writeWeights(target.weightsFile, bySet); err != nil || *heldOutDir == "" {
		return err
	}
	for i, path := range paths {
		file := filepath.Join(*heldOutDir, args[0]+"-without-"+filepath.Base(path)+".json")
		if err := writeWeights(file, slices.Concat(bySet[:i], bySet[i+1:])); err != nil {
			return err
		}
	}
	return nil
}

// writeWeights fits each model on the examples of all the sets.
func writeWeights(file string, bySet []examples) error {
	pooled := examples{}
	for _, found := range bySet {
		for model, more := range found {
			pooled[model] = append(pooled[model], more...)
		}
	}
	models := logistic.Models{}
	for model, all := range pooled {
		weights, err := regress(all)
		if err != nil {
			return fmt.Errorf("%s: %w", model, err)
		}
		fmt.Printf("%s, %s: %d examples\n", file, model, len(all))
		models[model] = weights
	}
	data, err := json.MarshalIndent(models, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(data, '\n'), 0o644)
}
