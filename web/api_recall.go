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
	handle(g, api.Recap, func(ctx context.Context, r api.ProjectPeriod) ([]memory.Recap, error) {
		return s.core.RecapOf(ctx, r.Project, r.Said)
	})
	handle(g, api.Timeline, func(ctx context.Context, r api.ProjectPeriod) ([]memory.WorkDay, error) {
		return s.core.WorkDays(ctx, r.Project, r.Said)
	})
	handle(g, api.Status, func(_ context.Context, r api.ProjectSession) (memory.Status, error) {
		return s.core.Status(r.Project, r.Session)
	})
	handle(g, api.Rate, func(_ context.Context, f memory.Feedback) (memory.Memory, error) {
		return s.core.Rate(f)
	})
	handle(g, api.ListInjections, func(_ context.Context, f memory.InjectionFilter) ([]memory.Injection, error) {
		return s.core.Injections(f)
	})
}
