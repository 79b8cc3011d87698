package importer

import (
	"path/filepath"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// scope is the one project whose share of a source is wanted.
type scope struct {
	id      string // empty for a folder that jiyi has not met
	folders []string
}

// requested returns the request's project, or nil if it wants all.
func (im *Importer) requested() (*scope, error) {
	name := im.Request.Project
	if name == "" {
		return nil, nil
	}
	if !filepath.IsAbs(name) {
		p, err := im.Store.Project(name)
		return &scope{p.ID, p.Folders}, err
	}
	match, err := im.Projects.Locate(name)
	return &scope{match.Project.ID, append([]string{match.Root}, match.Project.Folders...)}, err
}

// locate is the resolver's Locate, once for each folder. One that is not a
// path on this system stands for itself.
func (im *Importer) locate(folder string) project.Match {
	match, met := im.located[folder]
	if !met {
		var err error
		if match, err = im.Projects.Locate(folder); err != nil {
			match = project.Match{Root: folder}
		}
		im.located[folder] = match
	}
	return match
}

// wants reports whether what belongs to the folder is within the scope.
func (im *Importer) wants(s *scope, folder string) bool {
	if s == nil {
		return true
	}
	match := im.locate(folder)
	return s.id != "" && s.id == match.Project.ID || len(s.folders) > 0 && s.folders[0] == match.Root
}

// knownFolders returns the folders of every stored project.
func (im *Importer) knownFolders() ([]string, error) {
	projects, err := im.Store.Projects()
	var folders []string
	for _, p := range projects {
		folders = append(folders, p.Folders...)
	}
	return folders, err
}

func nothingAt(path string) error {
	return memory.Errorf(memory.NotFound, "There is nothing at %s. Name the place to import from.", path)
}
