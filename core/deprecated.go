package core

import (
	"context"

	"jiyi/core/memory"
)

// Context is the old name of PreviewPrompt.
//
// Deprecated: use PreviewPrompt.
func (c *Core) Context(ctx context.Context, project, prompt string) (memory.Block, error) {
	return c.PreviewPrompt(ctx, project, prompt)
}
