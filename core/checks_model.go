package core

import (
	"context"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

func (c *Core) checkModel(ctx context.Context) []memory.Check {
	lang := i18n.Of(ctx)
	status := c.index.Status(ctx)
	check := memory.Check{ID: "model", Name: lang.T("Search")}
	if status.Problem != "" {
		return []memory.Check{check.Warn(status.Summary(lang), status.Problem)}
	}
	return []memory.Check{check.Pass(status.Summary(lang))}
}
