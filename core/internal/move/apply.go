package move

import (
	"cmp"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Apply makes the move and logs it. The plan's store must be a transaction.
func (p *Plan) Apply() (memory.Move, error) {
	move, err := p.Describe()
	if err != nil || len(p.steps) == 0 {
		return move, err
	}
	log := store.Move{Move: move}
	if log.Edits, err = p.pauseSending(); err != nil {
		return move, err
	}
	log.Before, log.After = p.projectsBeforeAndAfter()
	if err := p.store.ReplaceProjects(log.Before, log.After); err != nil {
		return move, err
	}
	// Sessions are found by their project, so all are relocated before any merge.
	for _, s := range p.steps {
		edits, err := p.store.RelocateSessions(s.project.ID, s.destination)
		if err != nil {
			return move, err
		}
		log.Edits = append(log.Edits, edits...)
	}
	for _, s := range p.steps {
		if s.into == "" {
			continue
		}
		edits, err := p.store.Reassign(s.project.ID, p.finalID(s.into))
		if err != nil {
			return move, err
		}
		log.Edits = append(log.Edits, edits...)
	}
	return p.store.SaveMove(log)
}

// projectsBeforeAndAfter returns the projects that the plan changes, as they are now
// and as they will be. One that is merged into another is only in the first list.
func (p *Plan) projectsBeforeAndAfter() (before, after []memory.Project) {
	mergedInto := map[string][]memory.Project{}
	for _, s := range p.steps {
		if s.into != "" {
			target := p.finalID(s.into)
			mergedInto[target] = append(mergedInto[target], p.moved(s.project))
		}
	}
	for _, project := range p.projects {
		if p.stepOf(project.ID) == nil && mergedInto[project.ID] == nil {
			continue
		}
		before = append(before, project)
		if p.finalID(project.ID) != project.ID {
			continue
		}
		project = p.moved(project)
		for _, other := range mergedInto[project.ID] {
			project = merge(project, other)
		}
		after = append(after, project)
	}
	return before, after
}

// moved returns a project with its new folders.
func (p *Plan) moved(project memory.Project) memory.Project {
	if s := p.stepOf(project.ID); s != nil {
		project.Folders = s.keptFolders(project)
		for _, folder := range s.folders {
			project.Folders = union(project.Folders, folder.To)
		}
	}
	return project
}

// merge adds other's folders and settings to p. For privacy settings the stricter
// value wins, and for the rest p's value, if it has one.
func merge(p, other memory.Project) memory.Project {
	p.Folders = union(p.Folders, other.Folders...)
	p.Sealed = p.Sealed || other.Sealed
	p.CaptureOff = p.CaptureOff || other.CaptureOff
	p.Marked = p.Marked || other.Marked
	p.Overrides = memory.Overrides{
		Strictness:   cmp.Or(p.Overrides.Strictness, other.Overrides.Strictness),
		HalfLifeDays: cmp.Or(p.Overrides.HalfLifeDays, other.Overrides.HalfLifeDays),
		StartTokens:  cmp.Or(p.Overrides.StartTokens, other.Overrides.StartTokens),
		PromptTokens: cmp.Or(p.Overrides.PromptTokens, other.Overrides.PromptTokens),
	}
	return p
}

func union(list []string, more ...string) []string {
	list = slices.Clone(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
