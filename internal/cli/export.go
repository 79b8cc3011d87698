package cli

import (
	"os"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
)

func (a *app) exportCommand() *cobra.Command {
	request := memory.Export{Format: memory.JSONLines}
	var all bool
	cmd := &cobra.Command{
		Use:     "export",
		Short:   a.lang.T("Write memories to standard output"),
		Example: "  jiyi export --all > memories.jsonl\n  jiyi export --format markdown > memories.md",
		Args:    takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if !all {
				if request.Project, err = a.folder(); err != nil {
					return err
				}
			}
			return a.client.Export(cmd.Context(), request, os.Stdout)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, a.lang.T("those of every project, and the global ones"))
	choiceFlag(cmd, "format", (*string)(&request.Format), []memory.Format{memory.JSONLines, memory.Markdown})
	return cmd
}
