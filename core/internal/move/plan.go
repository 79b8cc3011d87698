// Package move tells projects where their folders went: it finds them, plans the
// change, makes it, merging projects that meet in one folder, and undoes it.
package move

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Plan is a move that has been worked out, and not yet made.
type Plan struct {
	store    *store.Store
	projects []memory.Project // all of them, as they are
	steps    []step
}

// step is one project's part in a plan.
type step struct {
	project     memory.Project
	folders     []memory.FolderMove
	destination func(folder string) string // of any folder in it, such as a session's
	into        string                     // the project that absorbs it, if any
}

// NewPlan works out a move. Its links name their projects by id.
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

// NewMerger plans that a project without folders joins one that has some.
func NewMerger(s *store.Store, stray, into memory.Project) (*Plan, error) {
	projects, err := s.Projects()
	joining := step{project: stray, folders: []memory.FolderMove{{To: into.Folders[0]}}, destination: rule{}.apply, into: into.ID}
	return &Plan{store: s, projects: projects, steps: []step{joining}}, err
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
	linked, gone := step{project: project}, rule{to: to}
	for _, folder := range project.Folders {
		if prefix, _ := parse(folder); !exists(folder) && folder != to {
			gone.from = append(gone.from, prefix)
			linked.folders = append(linked.folders, memory.FolderMove{From: folder, To: to})
		}
	}
	if len(linked.folders) == 0 && !slices.Contains(project.Folders, to) {
		linked.folders = []memory.FolderMove{{To: to}}
	}
	if linked.destination = gone.apply; len(linked.folders) > 0 {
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
	if len(p.steps) > 0 || p.madeAlready(r) {
		return nil
	}
	return memory.Errorf(memory.NotFound, "No project has a folder to move at or below %s. `jiyi projects` lists their folders.", given.From)
}

// madeAlready reports whether an earlier move, perhaps jiyi's own, did what a rule asks.
func (p *Plan) madeAlready(r rule) bool {
	moves, _ := p.store.Moves() // without them, the rule matches nothing
	for _, m := range moves {
		for _, project := range m.Projects {
			if !m.Undone && slices.ContainsFunc(project.Folders, func(f memory.FolderMove) bool { return r.apply(f.From) == f.To }) {
				return true
			}
		}
	}
	return false
}

// findMerges finds the projects that arrive in a folder which another one keeps,
// or has reached first.
func (p *Plan) findMerges() error {
	owners := map[string]string{}
	for _, project := range p.projects {
		for _, folder := range p.stepOf(project.ID).staying(project) {
			owners[norm.NFC.String(folder)] = project.ID
		}
	}
	for i := range p.steps {
		s := &p.steps[i]
		for _, folder := range s.folders {
			place := norm.NFC.String(folder.To)
			owners[place] = cmp.Or(owners[place], s.project.ID)
			switch owner := p.survivor(owners[place]); {
			case owner == p.survivor(s.project.ID):
			case s.into != "":
				return memory.Errorf(memory.Conflict, "The folders of %s would land in two other projects. Move them one at a time.", s.project.Name)
			default:
				s.into = owner
			}
		}
	}
	return nil
}

// staying returns the folders that a project keeps. It may have no step.
func (s *step) staying(project memory.Project) []string {
	return slices.DeleteFunc(slices.Clone(project.Folders), func(folder string) bool {
		return s != nil && slices.ContainsFunc(s.folders, func(f memory.FolderMove) bool { return f.From == folder })
	})
}

// survivor returns the project that holds another's records after the move.
func (p *Plan) survivor(id string) string {
	if s := p.stepOf(id); s != nil && s.into != "" {
		return p.survivor(s.into)
	}
	return id
}

// Describe returns what the plan changes.
func (p *Plan) Describe() (memory.Move, error) {
	move := memory.Move{Projects: []memory.ProjectMove{}}
	for _, s := range p.steps {
		own, err := p.holding(s.project.ID)
		if err != nil {
			return move, err
		}
		moved := memory.ProjectMove{ID: own.ID, Name: own.Name, Memories: own.Memories}
		for _, folder := range s.folders {
			folder.Missing = !exists(folder.To)
			moved.Folders = append(moved.Folders, folder)
		}
		if s.into != "" {
			into, err := p.holding(p.survivor(s.into))
			if err != nil {
				return move, err
			}
			moved.Into = &into
		}
		move.Projects = append(move.Projects, moved)
	}
	return move, nil
}

func (p *Plan) holding(id string) (memory.ProjectHolding, error) {
	memories, err := p.store.CountMemories(memory.Filter{Project: id, State: memory.Active})
	return memory.ProjectHolding{ID: id, Name: p.project(id).Name, Memories: memories}, err
}

func (p *Plan) project(id string) memory.Project { return find(p.projects, id) }

// find returns the project with that id, or a blank one.
func find(projects []memory.Project, id string) memory.Project {
	if i := slices.IndexFunc(projects, func(p memory.Project) bool { return p.ID == id }); i >= 0 {
		return projects[i]
	}
	return memory.Project{}
}
