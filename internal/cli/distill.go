package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/doctor"
)

func (a *app) distillCommand() *cobra.Command {
	var test bool
	cmd := &cobra.Command{
		Use:     "distill [SESSION]",
		Aliases: []string{"distil"},
		Short:   a.lang.T("Re-run model distillation (default: pending and failed sessions)"),
		Args:    takes(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if test && len(args) > 0 {
				return usageError(cmd)
			}
			if test {
				return a.testDistiller(cmd.Context())
			}
			distilled, err := api.Distill.Call(cmd.Context(), a.client, api.ID{ID: strings.Join(args, "")})
			if err != nil {
				return err
			}
			return cmp.Or(report(a, distilled, a.printDistilled), distillError(distilled))
		},
	}
	cmd.Flags().BoolVar(&test, "test", false, a.lang.T("only make one small call, to see whether the model works"))
	return cmd
}

func (a *app) testDistiller(ctx context.Context) error {
	test, err := api.TestDistiller.Call(ctx, a.client, api.Trial{})
	if err != nil {
		return err
	}
	if err := report(a, test, a.printDistillerTest); err != nil || test.Fault == "" {
		return err
	}
	return memory.Errorf(memory.Unavailable, "The test call failed.")
}

func (a *app) printDistillerTest(test memory.DistillerTest) {
	if test.Fault == "" {
		fmt.Println(color.GreenString("✓"), a.lang.T("%s answered in %.1f s: %s", oneLine(test.Endpoint), test.Seconds, oneLine(test.Answer)))
		return
	}
	fmt.Println(color.RedString("✗"), oneLine(test.Endpoint)+":", test.Problem)
	if test.Message != "" {
		fmt.Println(faint("  ", oneLine(test.Message)))
	}
}

func (a *app) printDistilled(d memory.Distilled) {
	const maxShown = 10
	fmt.Println(a.lang.T("Sessions distilled by the model: %d. Memories written or confirmed: %d.", d.Sessions, d.Memories))
	for _, line := range d.Dropped.Describe(a.lang) {
		fmt.Println(line)
	}
	for _, failure := range d.Failures[:min(len(d.Failures), maxShown)] {
		fmt.Println(a.lang.T("Session %s keeps the rules' memories: %s", oneLine(memory.ShortID(failure.Session)), failure.Problem))
		if !failure.Due.IsZero() {
			fmt.Println(faint("  ", a.lang.T("Next try: %s.", minute(failure.Due))))
		}
	}
	if more := len(d.Failures) - maxShown; more > 0 {
		fmt.Println(a.lang.T("And %d more.", more))
	}
}

func distillError(d memory.Distilled) error {
	if len(d.Failures) > 0 {
		return memory.Errorf(memory.Unavailable, "The model did not distill everything. Fix the cause, and run `jiyi distill`.")
	}
	return nil
}

// offerDistilling says what it takes to show imported sessions to the model, and
// does so if the user agrees.
func (a *app) offerDistilling(ctx context.Context, sessions []string) error {
	estimate, err := a.estimateDistilling(ctx, sessions)
	if err != nil || estimate.Calls == 0 {
		return err
	}
	if a.confirm(a.lang.T("Send them?")) != nil {
		return memory.Errorf(memory.Invalid, "The sessions are imported, but no model was called. Add --yes to go ahead.")
	}
	return a.startDistilling(ctx, sessions)
}

// estimateDistilling prints what it takes to distill some past sessions. No hook
// has seen them, so it takes this shell's word for the endpoint that they used.
func (a *app) estimateDistilling(ctx context.Context, sessions []string) (memory.Estimate, error) {
	settings, err := config.Open(a.home).Load()
	if err != nil {
		return memory.Estimate{}, err
	}
	if mismatch := doctor.CompareConnections(a.home); settings.Distill.Provider == "claude" && mismatch.OtherEndpoint {
		return memory.Estimate{}, memory.Errorf(memory.Invalid, "No model was called. %s Run `jiyi init --copy-env` first.", mismatch.Describe(a.lang))
	}
	estimate, err := api.PlanDistilling.Call(ctx, a.client, api.Sessions{IDs: sessions, Preview: true})
	if err == nil {
		fmt.Fprintln(os.Stderr, oneLine(estimate.Summary(a.lang)))
	}
	return estimate, err
}

func (a *app) startDistilling(ctx context.Context, sessions []string) error {
	if _, err := api.PlanDistilling.Call(ctx, a.client, api.Sessions{IDs: sessions}); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, a.lang.T("The model works on them in the background. `jiyi flush` waits for it."))
	return nil
}
