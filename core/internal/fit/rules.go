package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/capture"
	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/internal/config"
	"jiyi/internal/queue"
)

// sampler is an extractor that saves nothing, and notes the rules' samples.
type sampler struct {
	rules   *rules.Extractor
	samples []rules.Sample
}

func (s *sampler) Extract(in distill.Input) ([]distill.Candidate, error) {
	samples, err := s.rules.Samples(in)
	s.samples = append(s.samples, samples...)
	return nil, err
}

// rulesExamples captures a set into a scratch store. A sample is positive if it carries a fact.
func rulesExamples(s set) (map[string][]example, error) {
	dir, err := os.MkdirTemp("", "jiyi-fit-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	db, err := store.Open(filepath.Join(dir, "data"))
	if err != nil {
		return nil, err
	}
	defer db.Close()

	home, extractor := config.Home(dir), &sampler{rules: rules.New(db)}
	capturer := capture.New(db, extractor, project.NewResolver(db), queue.Open(home), config.Open(home), slog.Default())
	for _, session := range s.sessions {
		var transcript []byte
		for _, record := range session.Records {
			transcript = append(append(transcript, record...), '\n')
		}
		path := filepath.Join(dir, session.ID+".jsonl")
		if err := os.WriteFile(path, transcript, 0o600); err != nil {
			return nil, err
		}
		if _, err := capturer.Transcript(context.Background(), path, ""); err != nil {
			return nil, err
		}
	}
	examples := map[string][]example{}
	for _, sample := range extractor.samples {
		carries := slices.ContainsFunc(s.Facts, func(f fact) bool { return f.carriedBy(sample.Text) })
		examples[sample.Model] = append(examples[sample.Model], example{sample.Features, carries})
	}
	return examples, nil
}
