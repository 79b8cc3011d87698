package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"jiyi/internal/cli/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: a.lang.T("Serve memory to Claude as MCP tools, on standard input and output"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, err := absolute(cmp.Or(a.project, os.Getenv("CLAUDE_PROJECT_DIR")))
			if err != nil {
				return err
			}
			return mcp.Serve(cmd.Context(), a.client, folder)
		},
	}
}
