package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) distillCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "distill [SESSION]",
		Aliases: []string{"distil"},
		Short:   a.lang.T("Have the model distil a session again, or all that wait or have failed"),
		Args:    takes(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			distilled, err := api.Distill.Call(cmd.Context(), a.client, api.ID{ID: strings.Join(args, "")})
			if err != nil {
				return err
			}
			return cmp.Or(report(a, distilled, a.printDistilled), distillError(distilled))
		},
	}
}

func (a *app) printDistilled(d memory.Distilled) {
	const mostShown = 10
	fmt.Println(a.lang.T("Sessions distilled by the model: %d. Memories written or confirmed: %d.", d.Sessions, d.Memories))
	for _, failure := range d.Failures[:min(len(d.Failures), mostShown)] {
		fmt.Println(a.lang.T("Session %s keeps the rules' memories: %s", oneLine(memory.ShortID(failure.Session)), failure.Problem))
		if !failure.Due.IsZero() {
			fmt.Println(faint("  ", a.lang.T("Next try: %s.", minute(failure.Due))))
		}
	}
	if more := len(d.Failures) - mostShown; more > 0 {
		fmt.Println(a.lang.T("And %d more.", more))
	}
}

func distillError(d memory.Distilled) error {
	if len(d.Failures) > 0 {
		return memory.Errorf(memory.Unavailable, "The model did not distil everything. Mend the cause, and run `jiyi distill`.")
	}
	return nil
}

// offerDistilling says what it takes to show imported sessions to the model, and
// does so if the user agrees.
func (a *app) offerDistilling(ctx context.Context, sessions []string) error {
	estimate, err := api.PlanDistilling.Call(ctx, a.client, api.Sessions{IDs: sessions, Preview: true})
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, oneLine(estimate.Summary(a.lang)))
	if estimate.Calls == 0 {
		return nil
	}
	if a.confirm(a.lang.T("Send them?")) != nil {
		return memory.Errorf(memory.Invalid, "The sessions are imported, but no model was called. Add --yes to go ahead.")
	}
	if _, err := api.PlanDistilling.Call(ctx, a.client, api.Sessions{IDs: sessions}); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, a.lang.T("The model works on them in the background. `jiyi flush` waits for it."))
	return nil
}
