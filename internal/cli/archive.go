package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) archiveCommand() *cobra.Command {
	cmd := a.markCommand(mark{
		name: "archive", short: a.lang.T("Archive memories: keep them, but stop injecting them"),
		from: memory.Active, update: memory.Update{State: new(memory.Archived)}, done: a.lang.T("Archived:"),
	})
	before := cmd.Flags().String("before", "", a.lang.T("all that were last updated before this `date`, except pinned ones"))
	byID := cmd.RunE
	cmd.Use, cmd.Args = "archive ID... | --before DATE", nil
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		switch {
		case (len(ids) > 0) == (*before != ""):
			return usageError(cmd)
		case len(ids) > 0:
			return byID(cmd, ids)
		}
		return a.archiveBefore(cmd.Context(), *before)
	}
	return cmd
}

func (a *app) archiveBefore(ctx context.Context, date string) error {
	before, err := memory.ParseTime(date, time.Local)
	if err != nil {
		return err
	}
	folder, err := a.folder()
	if err != nil {
		return err
	}
	archived, err := api.ArchiveBefore.Call(ctx, a.client, api.Before{Project: folder, Before: before})
	if err != nil {
		return err
	}
	return report(a, archived, func([]memory.Memory) {
		a.printMemories(archived)
		fmt.Println(a.lang.N(len(archived), "Archived %d memory.", "Archived %d memories."))
	})
}
