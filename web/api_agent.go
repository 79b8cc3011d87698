package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeAgent(g *echo.Group) {
	handle(g, api.ReadableProject, func(_ context.Context, r api.ProjectAccess) (memory.Project, error) {
		return s.core.ReadableProject(r.From, r.Project)
	})
	handle(g, api.AgentMemory, func(_ context.Context, r api.AgentMemoryRequest) (memory.Detail, error) {
		return s.core.AgentMemory(r.From, r.Project, r.ID)
	})
	handle(g, api.Remember, func(ctx context.Context, m memory.Memory) (memory.Memory, error) {
		return s.core.Remember(ctx, m)
	})
	handle(g, api.AgentSources, s.core.AgentSources)
	handle(g, api.RateAsAgent, func(_ context.Context, r api.AgentRating) (memory.Memory, error) {
		return s.core.RateAsAgent(r.Project, r.ID, r.Rating)
	})
	handle(g, api.Outdate, func(ctx context.Context, r api.Outdated) (memory.Memory, error) {
		return s.core.Outdate(ctx, r.Project, r.ID, r.Replacement)
	})
}
