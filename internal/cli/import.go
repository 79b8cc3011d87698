package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/api"
)

func (a *app) importCommand() *cobra.Command {
	var request memory.Import
	cmd := &cobra.Command{
		Use:   "import FILE | --from SOURCE [PATH]",
		Short: a.lang.T("Import memories from JSON Lines, past sessions, auto memory or claude-mem"),
		Example: `  jiyi import memories.jsonl
  jiyi import --from transcripts
  jiyi import --from claude-mem --dry-run`,
		Args: takes(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if a.project != "" {
				if request.Project, err = a.folder(); err != nil {
					return err
				}
			}
			switch {
			case request.Distill && request.From != memory.FromTranscripts:
				return memory.Errorf(memory.Invalid, "Only sessions can be distilled. Use --distill with --from transcripts.")
			case request.From != "":
				return a.importSource(cmd.Context(), request, args)
			case len(args) == 0:
				return usageError(cmd)
			}
			imported, err := a.importFile(cmd.Context(), request, args[0])
			if err != nil {
				return err
			}
			return a.reportImport(request, imported)
		},
	}
	choiceFlag(cmd, "from", (*string)(&request.From), []memory.Source{memory.FromTranscripts, memory.FromAutoMemory, memory.FromClaudeMem})
	cmd.Flags().BoolVar(&request.Preview, "dry-run", false, a.lang.T("only show what would be imported"))
	cmd.Flags().BoolVar(&request.Distill, "distill", false, a.lang.T("then have the model distill the sessions, after an estimate"))
	cmd.MarkFlagsMutuallyExclusive("distill", "dry-run")
	return cmd
}

// importSource imports from the path that is given, or from the source's usual
// place. In a terminal it first shows where things would go, and asks.
func (a *app) importSource(ctx context.Context, request memory.Import, path []string) (err error) {
	request.Path = claudecode.ConfigDir()
	if request.From == memory.FromClaudeMem {
		request.Path = claudecode.ClaudeMemDatabase()
	}
	if len(path) > 0 {
		request.Path = path[0]
	}
	if request.Path, err = absolute(request.Path); err != nil {
		return err
	}
	if history := adapters.HistoryPaths(); request.From == memory.FromTranscripts && len(path) == 0 && len(history) > 0 {
		request.Path, request.History = "", &memory.History{Paths: history}
	}
	if !request.Preview && !a.yes && !a.json && isTerminal(os.Stdin) {
		if err := a.previewImport(ctx, request); err != nil {
			return err
		}
	}
	imported, err := a.callImport(ctx, request)
	if err != nil {
		return err
	}
	if err = a.reportImport(request, imported); request.Distill {
		return cmp.Or(a.offerDistilling(ctx, imported.Sessions), err)
	}
	return err
}

func (a *app) previewImport(ctx context.Context, request memory.Import) error {
	request.Preview = true
	preview, err := a.callImport(ctx, request)
	if err != nil || preview.Added+preview.Updated == 0 {
		return err
	}
	a.printImport(request, preview)
	return a.confirm(a.lang.T("Import this?"))
}

func (a *app) callImport(ctx context.Context, request memory.Import) (memory.Imported, error) {
	defer a.showAdvance(ctx, &request)()
	return api.Import.Call(ctx, a.client, request)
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
