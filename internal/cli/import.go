package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
)

func (a *app) importCommand() *cobra.Command {
	var request memory.Import
	cmd := &cobra.Command{
		Use:     "import FILE",
		Short:   a.lang.T("Bring memories in from JSON Lines, past sessions, auto memory or claude-mem"),
		Example: "  jiyi import memories.jsonl",
		Args:    takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if a.project != "" {
				if request.Project, err = a.folder(); err != nil {
					return err
				}
			}
			imported, err := a.importFile(cmd.Context(), request, args[0])
			if err != nil {
				return err
			}
			return a.reportImport(request, imported)
		},
	}
	cmd.Flags().BoolVar(&request.Preview, "dry-run", false, a.lang.T("only show what would be imported"))
	return cmd
}

// importFile sends JSON Lines to the server. A name of "-" stands for standard input.
func (a *app) importFile(ctx context.Context, request memory.Import, name string) (imported memory.Imported, err error) {
	if request.Fallback, err = a.folder(); err != nil {
		return imported, err
	}
	file := os.Stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return imported, memory.Errorf(memory.Invalid, "The file cannot be read: %w.", err)
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return imported, err
	}
	if info.IsDir() {
		return imported, memory.Errorf(memory.Invalid, "%s is a folder. Name a file of JSON Lines, or say with --from what the folder holds.", name)
	}
	request.Size = info.Size()
	defer a.showAdvance(ctx, &request)()
	return a.client.ImportLines(ctx, request, file)
}
