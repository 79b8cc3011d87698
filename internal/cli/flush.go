package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) flushCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "flush",
		Short: a.lang.T("Wait until all queued reading, distilling and embedding is done"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			flushed, err := api.Flush.Call(cmd.Context(), a.client, api.Nothing{})
			if err != nil {
				return err
			}
			return cmp.Or(report(a, flushed, a.printFlushed), captureError(flushed.Capture), distillError(flushed.Distill))
		},
	}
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
