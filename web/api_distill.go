package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeDistill(g *echo.Group) {
	handle(g, api.Distill, func(ctx context.Context, r api.ID) (memory.Distilled, error) {
		return s.core.Distill(ctx, r.ID)
	})
	handle(g, api.PlanDistilling, func(_ context.Context, r api.Sessions) (memory.Estimate, error) {
		return s.core.PlanDistilling(r.IDs, r.Preview)
	})
	handle(g, api.TestDistiller, func(ctx context.Context, r api.Trial) (memory.DistillerTest, error) {
		return s.core.TestDistiller(ctx, r.Settings)
	})
	handle(g, api.Tidy, func(ctx context.Context, r api.Project) (memory.TidyRun, error) {
		return s.core.Tidy(ctx, r.Project)
	})
	handle(g, api.TidyLog, func(_ context.Context, r api.Project) ([]memory.TidyRun, error) {
		return s.core.TidyLog(r.Project)
	})
	handle(g, api.UndoTidy, func(_ context.Context, r api.ID) (memory.TidyRun, error) {
		return s.core.UndoTidy(r.ID)
	})
	handle(g, api.Proposals, func(_ context.Context, r api.Project) ([]memory.Proposal, error) {
		return s.core.Proposals(r.Project)
	})
	handle(g, api.AnswerProposal, func(_ context.Context, r api.Decision) (memory.TidyRun, error) {
		return s.core.AnswerProposal(r.ID, r.Choice)
	})
}
