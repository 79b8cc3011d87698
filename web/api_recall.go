package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeRecall(g *echo.Group) {
	handle(g, api.Search, s.core.Search)
	handle(g, api.SearchSources, s.core.SearchSources)
	handle(g, api.Context, func(ctx context.Context, r api.Prompt) (memory.Block, error) {
		if r.Prompt == nil {
			return s.core.Briefing(ctx, r.Project)
		}
		return s.core.PreviewPrompt(ctx, r.Project, *r.Prompt)
	})
	handle(g, api.Recap, func(ctx context.Context, r api.Project) ([]memory.Recap, error) {
		return s.core.Recap(ctx, r.Project)
	})
	handle(g, api.ListInjections, func(_ context.Context, f memory.InjectionFilter) ([]memory.Injection, error) {
		return s.core.Injections(f)
	})
}
