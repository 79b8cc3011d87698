package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeProjects(g *echo.Group) {
	handle(g, api.ListProjects, func(context.Context, api.Nothing) ([]memory.ProjectSummary, error) {
		return s.core.Projects()
	})
	handle(g, api.UpdateProject, func(_ context.Context, r api.ProjectUpdate) (memory.Project, error) {
		return s.core.UpdateProject(r.Project, r.ProjectUpdate)
	})
	handle(g, api.MarkProject, func(_ context.Context, r api.Project) (memory.Project, error) {
		return s.core.MarkProject(r.Project)
	})
	handle(g, api.UnmarkProject, func(_ context.Context, r api.Project) (memory.Project, error) {
		return s.core.UnmarkProject(r.Project)
	})
	handle(g, api.Stats, func(ctx context.Context, r api.Project) (memory.Stats, error) {
		return s.core.Stats(ctx, r.Project)
	})
	handle(g, api.Checks, func(ctx context.Context, r api.Project) ([]memory.Check, error) {
		return s.core.Checks(ctx, r.Project), nil
	})
}
