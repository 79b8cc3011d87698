// Package move updates projects whose folders have moved. It searches for the new
// folders, plans and applies the change, merges projects that end up in the same
// folder, and undoes a move.
package move

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Plan is a move that has been computed but not yet applied.
type Plan struct {
	store    *store.Store
	projects []memory.Project // every project, before the move
	steps    []step
}

// step is one project's part in a plan.
type step struct {
	project     memory.Project
	folders     []memory.FolderMove
	destination func(folder string) string // maps any folder in the project, such as a session's
	into        string                     // the id of the project that it is merged into, if any
}

// NewPlan computes a move. The request's links must name their projects by id.
func NewPlan(s *store.Store, request memory.MoveRequest) (*Plan, error) {
	if request.Rule == (memory.PathRule{}) && len(request.Links) == 0 {
		return nil, memory.Errorf(memory.Invalid, "Say where at least one project is now.")
	}
	projects, err := s.Projects()
	if err != nil {
		return nil, err
	}
	p := &Plan{store: s, projects: projects}
	for _, link := range request.Links {
		if err := p.addLink(link); err != nil {
			return nil, err
		}
	}
	if request.Rule != (memory.PathRule{}) {
		if err := p.addRule(request.Rule); err != nil {
			return nil, err
		}
	}
	return p, p.findMerges()
}

// NewMergePlan plans merging a project without folders into one that has some.
func NewMergePlan(s *store.Store, orphan, into memory.Project) (*Plan, error) {
	projects, err := s.Projects()
	if err != nil {
		return nil, err
	}
	merging := step{
		project:     orphan,
		folders:     []memory.FolderMove{{To: into.Folders[0]}},
		destination: func(folder string) string { return folder },
		into:        into.ID,
	}
	return &Plan{store: s, projects: projects, steps: []step{merging}}, nil
}

func (p *Plan) stepOf(id string) *step {
	if i := slices.IndexFunc(p.steps, func(s step) bool { return s.project.ID == id }); i >= 0 {
		return &p.steps[i]
	}
	return nil
}

func (p *Plan) addLink(link memory.Link) error {
	project, err := p.store.Project(link.Project)
	if err != nil {
		return err
	}
	if project.ID == memory.Global || p.stepOf(project.ID) != nil {
		return memory.Errorf(memory.Invalid, "%s cannot be linked here. Name each project once, and never the global one.", project.Name)
	}
	to, err := LocalFolder(link.Folder)
	if err != nil {
		return err
	}
	linked := step{project: project}
	fromMissing := rule{to: to} // maps each of the project's missing folders to the new one
	for _, folder := range project.Folders {
		if !exists(folder) && folder != to {
			prefix, _ := parsePath(folder)
			fromMissing.from = append(fromMissing.from, prefix)
			linked.folders = append(linked.folders, memory.FolderMove{From: folder, To: to})
		}
	}
	if len(linked.folders) == 0 && !slices.Contains(project.Folders, to) {
		linked.folders = []memory.FolderMove{{To: to}}
	}
	linked.destination = fromMissing.apply
	if len(linked.folders) > 0 {
		p.steps = append(p.steps, linked)
	}
	return nil
}

func (p *Plan) addRule(given memory.PathRule) error {
	r, err := newRule(given)
	if err != nil {
		return err
	}
	for _, project := range p.projects {
		moved := step{project: project, destination: r.apply}
		for _, folder := range project.Folders {
			if to := r.apply(folder); to != folder {
				moved.folders = append(moved.folders, memory.FolderMove{From: folder, To: to})
			}
		}
		if len(moved.folders) > 0 && p.stepOf(project.ID) == nil {
			p.steps = append(p.steps, moved)
		}
	}
	if len(p.steps) > 0 || p.alreadyApplied(r) {
		return nil
	}
	return memory.Errorf(memory.NotFound, "No project has a folder to move at or below %s. `jiyi projects` lists their folders.", given.From)
}

// alreadyApplied reports whether an earlier move, perhaps an automatic one, did what a rule asks.
func (p *Plan) alreadyApplied(r rule) bool {
	moves, _ := p.store.Moves() // on an error, the caller reports that the rule matches nothing
	followsRule := func(f memory.FolderMove) bool { return r.apply(f.From) == f.To }
	for _, m := range moves {
		for _, project := range m.Projects {
			if !m.Undone && slices.ContainsFunc(project.Folders, followsRule) {
				return true
			}
		}
	}
	return false
}

// findMerges sets into for each project that moves to a folder which another project
// stays in, or moves to in an earlier step.
func (p *Plan) findMerges() error {
	owners := map[string]string{} // project ids by folder
	for _, project := range p.projects {
		for _, folder := range p.stepOf(project.ID).keptFolders(project) {
			owners[norm.NFC.String(folder)] = project.ID
		}
	}
	for i := range p.steps {
		s := &p.steps[i]
		for _, folder := range s.folders {
			key := norm.NFC.String(folder.To)
			owners[key] = cmp.Or(owners[key], s.project.ID)
			owner := p.finalID(owners[key])
			if owner == p.finalID(s.project.ID) {
				continue
			}
			if s.into != "" {
				return memory.Errorf(memory.Conflict, "The folders of %s would land in two other projects. Move them one at a time.", s.project.Name)
			}
			s.into = owner
		}
	}
	return nil
}

// keptFolders returns the project's folders that do not move. s may be nil.
func (s *step) keptFolders(project memory.Project) []string {
	return slices.DeleteFunc(slices.Clone(project.Folders), func(folder string) bool {
		return s != nil && slices.ContainsFunc(s.folders, func(f memory.FolderMove) bool { return f.From == folder })
	})
}

// finalID returns the id of the project that holds a project's records after the move.
func (p *Plan) finalID(id string) string {
	if s := p.stepOf(id); s != nil && s.into != "" {
		return p.finalID(s.into)
	}
	return id
}

// Describe returns what the plan changes.
func (p *Plan) Describe() (memory.Move, error) {
	move := memory.Move{Projects: []memory.ProjectMove{}}
	for _, s := range p.steps {
		own, err := p.summarize(s.project.ID)
		if err != nil {
			return move, err
		}
		moved := memory.ProjectMove{ID: own.ID, Name: own.Name, Memories: own.Memories}
		for _, folder := range s.folders {
			folder.Missing = !exists(folder.To)
			moved.Folders = append(moved.Folders, folder)
		}
		if s.into != "" {
			into, err := p.summarize(p.finalID(s.into))
			if err != nil {
				return move, err
			}
			moved.Into = &into
			paused, err := p.sharesToPause(into.ID)
			if err != nil {
				return move, err
			}
			for _, share := range paused {
				moved.StopsSending = union(moved.StopsSending, share.Remote)
			}
		}
		move.Projects = append(move.Projects, moved)
	}
	return move, nil
}

func (p *Plan) summarize(id string) (memory.ProjectCount, error) {
	memories, err := p.store.CountMemories(memory.Filter{Project: id, State: memory.Active})
	return memory.ProjectCount{ID: id, Name: p.project(id).Name, Memories: memories}, err
}

func (p *Plan) project(id string) memory.Project { return find(p.projects, id) }

// find returns the project with that id, or the zero value.
func find(projects []memory.Project, id string) memory.Project {
	if i := slices.IndexFunc(projects, func(p memory.Project) bool { return p.ID == id }); i >= 0 {
		return projects[i]
	}
	return memory.Project{}
}
