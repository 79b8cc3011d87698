package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) recapCommand() *cobra.Command {
	return askOfPeriod(a, &cobra.Command{
		Use:   "recap",
		Short: a.lang.T("Show where work stopped in the latest sessions"),
		Args:  takes(cobra.NoArgs),
	}, api.Recap, a.printRecaps)
}

func (a *app) printRecaps(recaps []memory.Recap, period memory.Period) {
	if len(recaps) == 0 {
		fmt.Println(a.noWorkIn(period))
	}
	for _, r := range recaps {
		title := cmp.Or(oneLine(r.Title), a.lang.T("Untitled session"))
		fmt.Println(bold(title), faint(minute(r.Updated), "  ", r.Agent.Title(), "  ", oneLine(r.Branch)))
		if r.Progress != nil {
			printIndented(r.Progress.Body)
		}
		fmt.Print(faint("  ", r.Agent.ResumeCommand(), " ", oneLine(r.ID)), "\n\n")
	}
}

// noWorkIn says that no session was found in a period.
func (a *app) noWorkIn(period memory.Period) string {
	if period.IsZero() {
		return a.lang.T("No session has been captured in this project. `jiyi doctor` checks the set-up.")
	}
	return a.lang.T("No session was captured in that period.")
}
