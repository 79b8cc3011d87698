package api

import "jiyi/core/memory"

// Endpoints for projects and the store as a whole.
const (
	ListProjects  Endpoint[Nothing, []memory.ProjectSummary] = "/api/projects/list"
	UpdateProject Endpoint[ProjectUpdate, memory.Project]    = "/api/projects/update"
	MarkProject   Endpoint[Project, memory.Project]          = "/api/projects/mark"
	UnmarkProject Endpoint[Project, memory.Project]          = "/api/projects/unmark"
	Stats         Endpoint[Project, memory.Stats]            = "/api/stats"
	Checks        Endpoint[Project, []memory.Check]          = "/api/checks"
)

// ProjectUpdate is a change to one project.
type ProjectUpdate struct {
	Project string `json:"project"`
	memory.ProjectUpdate
}
