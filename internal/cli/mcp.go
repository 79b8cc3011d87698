package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"jiyi/internal/agent/claudecode"
	"jiyi/internal/cli/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	var plugin bool
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: a.lang.T("Serve memory to an agent as MCP tools, on standard input and output"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if plugin && claudecode.HasOwnServer() {
				return mcp.ServeNothing(cmd.Context())
			}
			folder, err := absolute(cmp.Or(a.project, os.Getenv("CLAUDE_PROJECT_DIR")))
			if err != nil {
				return err
			}
			return mcp.Serve(cmd.Context(), a.client, folder)
		},
	}
	cmd.Flags().BoolVar(&plugin, "plugin", false, a.lang.T("run as the Claude Code plugin's server, with no tools if init has registered one"))
	return cmd
}
