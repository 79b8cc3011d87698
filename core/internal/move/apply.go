package move

import (
	"cmp"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Apply makes the move and logs it. The plan's store must be a transaction.
func (p *Plan) Apply() (memory.Move, error) {
	described, err := p.Describe()
	if err != nil || len(p.steps) == 0 {
		return described, err
	}
	log := store.Move{Move: described}
	log.Before, log.After = p.outcome()
	if err := p.store.ReplaceProjects(log.Before, log.After); err != nil {
		return described, err
	}
	// Sessions are found by their project, so all are relocated before any merge.
	for _, s := range p.steps {
		edits, err := p.store.RelocateSessions(s.project.ID, s.destination)
		if err != nil {
			return described, err
		}
		log.Edits = append(log.Edits, edits...)
	}
	for _, s := range p.steps {
		if s.into == "" {
			continue
		}
		withheld, err := withholdUnshared(p.store, s.project.ID, p.survivor(s.into))
		if err != nil {
			return described, err
		}
		edits, err := p.store.Reassign(s.project.ID, p.survivor(s.into))
		if err != nil {
			return described, err
		}
		log.Edits = slices.Concat(log.Edits, withheld, edits)
	}
	return p.store.SaveMove(log)
}

// outcome returns the projects that the plan touches, and what remains of them.
func (p *Plan) outcome() (before, after []memory.Project) {
	absorbed := map[string][]memory.Project{}
	for _, s := range p.steps {
		if s.into != "" {
			absorbed[p.survivor(s.into)] = append(absorbed[p.survivor(s.into)], p.moved(s.project))
		}
	}
	for _, project := range p.projects {
		if p.stepOf(project.ID) == nil && absorbed[project.ID] == nil {
			continue
		}
		before = append(before, project)
		if p.survivor(project.ID) != project.ID {
			continue
		}
		project = p.moved(project)
		for _, other := range absorbed[project.ID] {
			project = absorb(project, other)
		}
		after = append(after, project)
	}
	return before, after
}

// moved returns a project with its new folders.
func (p *Plan) moved(project memory.Project) memory.Project {
	if s := p.stepOf(project.ID); s != nil {
		project.Folders = s.staying(project)
		for _, folder := range s.folders {
			project.Folders = union(project.Folders, folder.To)
		}
	}
	return project
}

// absorb merges two projects' settings. The more private choice wins, and
// otherwise that of the one which stays.
func absorb(p, other memory.Project) memory.Project {
	p.Folders = union(p.Folders, other.Folders...)
	p.Sealed, p.CaptureOff, p.Marked = p.Sealed || other.Sealed, p.CaptureOff || other.CaptureOff, p.Marked || other.Marked
	p.Overrides = memory.Overrides{
		Strictness:   cmp.Or(p.Overrides.Strictness, other.Overrides.Strictness),
		HalfLifeDays: cmp.Or(p.Overrides.HalfLifeDays, other.Overrides.HalfLifeDays),
		StartTokens:  cmp.Or(p.Overrides.StartTokens, other.Overrides.StartTokens),
		PromptTokens: cmp.Or(p.Overrides.PromptTokens, other.Overrides.PromptTokens),
	}
	return p
}

func union(folders []string, more ...string) []string {
	folders = slices.Clone(folders)
	for _, folder := range more {
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}
