package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeRedistill(g *echo.Group) {
	handle(g, api.Redistill, func(ctx context.Context, _ api.Nothing) (memory.RedistillReport, error) {
		return s.core.Redistill(ctx)
	})
	handle(g, api.UndoRedistill, func(context.Context, api.Nothing) (memory.RedistillReport, error) {
		return s.core.UndoRedistill()
	})
}
