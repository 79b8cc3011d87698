package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) flushCommand() *cobra.Command {
	var reindex bool
	cmd := &cobra.Command{
		Use:   "flush",
		Short: a.lang.T("Wait until all queued reading, distilling and embedding is done"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			endpoint := api.Flush
			if reindex {
				endpoint = api.Reindex
			}
			flushed, err := endpoint.Call(cmd.Context(), a.client, api.Nothing{})
			if err != nil {
				return err
			}
			return cmp.Or(report(a, flushed, a.printFlushed), captureError(flushed.Capture), distillError(flushed.Distill))
		},
	}
	cmd.Flags().BoolVar(&reindex, "reindex", false, a.lang.T("drop the search index first, and rebuild it"))
	return cmd
}

func (a *app) printFlushed(r memory.FlushReport) {
	a.printCaptured(r.Capture)
	if r.Distill.Sessions+len(r.Distill.Failures) > 0 {
		a.printDistilled(r.Distill)
	}
	fmt.Println(a.lang.T("Search is up to date: %s.", oneLine(r.Model.Summary(a.lang))))
	if r.Model.Problem != "" {
		fmt.Println(faint(oneLine(r.Model.Problem)))
	}
}
