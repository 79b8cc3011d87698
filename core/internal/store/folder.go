package store

import (
	"encoding/json"

	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// ProjectsAt returns, by folder, the projects that have any of these folders.
func (s *Store) ProjectsAt(folders []string) (map[string]memory.Project, error) {
	list, err := json.Marshal(folders)
	if err != nil {
		return nil, err
	}
	owners := dbx.NewExp("id IN (SELECT project FROM folders WHERE id IN (SELECT value FROM json_each({:folders})))", dbx.Params{"folders": string(list)})
	projects, err := selectAll[projectRow](s.selectProjects().Where(owners))
	byFolder := map[string]memory.Project{}
	for _, p := range projects {
		for _, folder := range p.Folders {
			byFolder[folder] = p
		}
	}
	return byFolder, err
}
