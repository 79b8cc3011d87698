package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) redistillCommand() *cobra.Command {
	var undo bool
	cmd := &cobra.Command{
		Use:   "redistill",
		Short: a.lang.T("Rewrite the automatic memories of all projects from their stored exchanges"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.project != "" {
				return memory.Errorf(memory.Invalid, "`jiyi redistill` works on all projects. Leave out --project.")
			}
			if undo {
				return a.undoRedistill(cmd.Context())
			}
			return a.redistill(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, a.lang.T("bring back the memories from before the latest run"))
	return cmd
}

func (a *app) redistill(ctx context.Context) error {
	done, err := api.Redistill.Call(ctx, a.client, api.Nothing{})
	if err != nil {
		return err
	}
	if err := report(a, done, a.printRedistilled); err != nil || !done.Model || len(done.Sessions) == 0 {
		return err
	}
	estimate, err := a.estimateDistilling(ctx, done.Sessions)
	if err != nil || estimate.Calls == 0 {
		return err
	}
	if agreed := a.yes || a.interactive() && a.agree(a.lang.T("Send them?")); !agreed {
		fmt.Fprintln(os.Stderr, a.lang.T("No model was called. `jiyi redistill --yes` sends them."))
		return nil
	}
	return a.startDistilling(ctx, done.Sessions)
}

func (a *app) printRedistilled(done memory.RedistillReport) {
	if len(done.Sessions) == 0 {
		fmt.Println(a.lang.T("No exchange is stored, so there is nothing to redistill."))
		return
	}
	fmt.Println(a.lang.T("Sessions redistilled: %d. Memories superseded: %d. Memories written: %d.", len(done.Sessions), done.Retired, done.Added))
	fmt.Println(faint(a.lang.T("What you wrote, edited, pinned, reviewed or forgot is as it was. `jiyi redistill --undo` undoes this.")))
}

func (a *app) undoRedistill(ctx context.Context) error {
	undone, err := api.UndoRedistill.Call(ctx, a.client, api.Nothing{})
	if err != nil {
		return err
	}
	return report(a, undone, func(undone memory.RedistillReport) {
		fmt.Println(a.lang.T("Undone. Memories brought back: %d. Memories superseded: %d.", undone.Added, undone.Retired))
	})
}
