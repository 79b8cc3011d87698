package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeSync(g *echo.Group) {
	handle(g, api.Sync, s.core.SyncWith)
	handle(g, api.ListShares, func(context.Context, api.Nothing) ([]memory.Share, error) {
		return s.core.Shares()
	})
	handle(g, api.PreviewShare, func(_ context.Context, r api.Sharing) ([]memory.Memory, error) {
		return s.core.PreviewShare(r.Project, r.Remote)
	})
	handle(g, api.Share, func(_ context.Context, r api.Sharing) (api.Nothing, error) {
		return api.Nothing{}, s.core.Share(r.Project, r.Remote)
	})
	handle(g, api.Unshare, func(_ context.Context, r api.Project) (api.Nothing, error) {
		return api.Nothing{}, s.core.Unshare(r.Project)
	})
}
