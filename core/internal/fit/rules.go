package main

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/rules"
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
	dir, err := openScratch()
	if err != nil {
		return nil, err
	}
	defer dir.close()
	extractor := &sampler{rules: rules.New(dir.store)}
	capturer := dir.capturer(extractor)
	for _, session := range s.sessions {
		if err := dir.capture(capturer, session, ""); err != nil {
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
