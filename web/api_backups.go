package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeBackups(g *echo.Group) {
	handle(g, api.CreateBackup, func(ctx context.Context, r api.File) (memory.Backup, error) {
		return s.core.Backup(ctx, r.Path)
	})
	handle(g, api.ListBackups, func(ctx context.Context, _ api.Nothing) ([]memory.Backup, error) {
		return s.core.Backups(ctx), nil
	})
}

func (s *server) routeMoves(g *echo.Group) {
	handle(g, api.Move, s.core.Move)
	handle(g, api.UndoMove, func(ctx context.Context, r api.ID) (memory.Move, error) {
		return s.core.UndoMove(ctx, r.ID)
	})
	handle(g, api.ListMoves, func(context.Context, api.Nothing) ([]memory.Move, error) {
		return s.core.Moves()
	})
	handle(g, api.ListOrphans, func(ctx context.Context, _ api.Nothing) (memory.Orphans, error) {
		return s.core.Orphans(ctx)
	})
}
