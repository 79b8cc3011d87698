package inject

import (
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// CurrentProgress returns a progress note without what the user has since forgotten,
// archived or corrected among its session's memories. It reports false if nothing is left.
func (in *Injector) CurrentProgress(note memory.Memory) (memory.Memory, bool, error) {
	current, err := in.withCurrentProgress([]memory.Candidate{{Memory: note}})
	if len(current) == 0 {
		return note, false, err
	}
	return current[0].Memory, true, nil
}

// withCurrentProgress applies CurrentProgress to the progress notes among some candidates.
func (in *Injector) withCurrentProgress(candidates []memory.Candidate) ([]memory.Candidate, error) {
	isAutomaticNote := func(c memory.Candidate) bool { return c.Kind == memory.Progress && c.Session != "" && !c.Protected() }
	var sessions []string
	for _, c := range candidates {
		if isAutomaticNote(c) {
			sessions = append(sessions, c.Session)
		}
	}
	if len(sessions) == 0 {
		return candidates, nil
	}
	retracted, err := in.store.RetractedTexts(sessions)
	if err != nil {
		return nil, err
	}
	var current []memory.Candidate
	for _, c := range candidates {
		left := true
		if isAutomaticNote(c) {
			c.Memory, left = recall.WithoutRetracted(c.Memory, retracted[c.Session])
		}
		if left {
			current = append(current, c)
		}
	}
	return current, nil
}
