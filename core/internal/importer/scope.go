package importer

import (
	"path/filepath"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// scope is the one project that an import is limited to.
type scope struct {
	id      string // empty for a folder that is not a project yet
	folders []string
}

// requestedScope returns the request's project, or nil if the import is not limited.
func (im *Importer) requestedScope() (*scope, error) {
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

// locate caches the resolver's Locate. A folder that is not a path on this system
// is its own root.
func (im *Importer) locate(folder string) project.Match {
	match, ok := im.located[folder]
	if !ok {
		var err error
		if match, err = im.Projects.Locate(folder); err != nil {
			match = project.Match{Root: folder}
		}
		im.located[folder] = match
	}
	return match
}

// inScope reports whether a folder belongs to the scope's project.
func (im *Importer) inScope(s *scope, folder string) bool {
	if s == nil {
		return true
	}
	match := im.locate(folder)
	sameProject := s.id != "" && s.id == match.Project.ID
	sameRoot := len(s.folders) > 0 && s.folders[0] == match.Root
	return sameProject || sameRoot
}

// belongsElsewhere reports whether a folder is in use on this machine, outside the scope.
// What comes from any other folder, such as another machine's, may be given to the scope's project.
func (im *Importer) belongsElsewhere(s *scope, folder string) bool {
	if folder == "" || im.inScope(s, folder) {
		return false
	}
	return isFolder(folder) || !isUnlinked(im.locate(folder).Project)
}

func errBelongsElsewhere(folder string) error {
	return i18n.Messagef("It belongs to another project, in %s.", folder)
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

func errNothingAt(path string) error {
	return memory.Errorf(memory.NotFound, "There is nothing at %s. Name the place to import from.", path)
}
