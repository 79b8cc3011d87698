package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeHooks(g *echo.Group) {
	handle(g, api.Inject, s.core.Inject)
	handle(g, api.Wake, func(context.Context, api.Nothing) (api.Nothing, error) {
		s.core.Wake()
		return api.Nothing{}, nil
	})
	handle(g, api.Capture, func(ctx context.Context, r api.Transcript) (memory.CaptureReport, error) {
		return s.core.Capture(ctx, r.Project, r.Path)
	})
	handle(g, api.Flush, func(ctx context.Context, _ api.Nothing) (memory.FlushReport, error) {
		return s.core.Flush(ctx)
	})
	handle(g, api.Reindex, func(ctx context.Context, _ api.Nothing) (memory.FlushReport, error) {
		return s.core.Reindex(ctx)
	})
}
