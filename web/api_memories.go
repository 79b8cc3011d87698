package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeMemories(g *echo.Group) {
	handle(g, api.AddMemory, func(_ context.Context, m memory.Memory) (memory.Memory, error) {
		return s.core.AddMemory(m)
	})
	handle(g, api.ListMemories, func(_ context.Context, f memory.Filter) ([]memory.Memory, error) {
		return s.core.Memories(f)
	})
	handle(g, api.ShowMemory, func(_ context.Context, r api.ID) (memory.Detail, error) {
		return s.core.Detail(r.ID)
	})
	handle(g, api.UpdateMemories, func(_ context.Context, r api.Update) ([]memory.Memory, error) {
		return s.core.UpdateMemories(r.IDs, r.Update)
	})
	handle(g, api.ArchiveBefore, func(_ context.Context, r api.Before) ([]memory.Memory, error) {
		return s.core.ArchiveBefore(r.Project, r.Before)
	})
	handle(g, api.Purge, s.core.Purge)
}
