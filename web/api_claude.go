package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeClaude(g *echo.Group) {
	handle(g, api.VisitProject, func(_ context.Context, r api.Visit) (memory.Project, error) {
		return s.core.Visit(r.From, r.Project)
	})
	handle(g, api.Consult, func(_ context.Context, r api.Consultation) (memory.Detail, error) {
		return s.core.Consult(r.From, r.Project, r.ID)
	})
	handle(g, api.Remember, func(ctx context.Context, m memory.Memory) (memory.Memory, error) {
		return s.core.Remember(ctx, m)
	})
	handle(g, api.Outdate, func(ctx context.Context, r api.Outdated) (memory.Memory, error) {
		return s.core.Outdate(ctx, r.Project, r.ID, r.Replacement)
	})
}
