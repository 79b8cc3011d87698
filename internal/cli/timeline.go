package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) timelineCommand() *cobra.Command {
	return askOfPeriod(a, &cobra.Command{
		Use:     "timeline",
		Short:   a.lang.T("List the work day by day"),
		Example: "  jiyi timeline --since \"last week\"",
		Args:    takes(cobra.NoArgs),
	}, api.Timeline, a.printWorkDays)
}

func (a *app) printWorkDays(days []memory.WorkDay, period memory.Period) {
	if len(days) == 0 {
		fmt.Println(a.noWorkIn(period))
	}
	for _, d := range days {
		fmt.Println(bold(day(d.Date)))
		for _, s := range d.Sessions {
			prompts := a.lang.N(s.Prompts, "%d prompt", "%d prompts")
			fmt.Println(" ", cmp.Or(oneLine(s.Title), a.lang.T("Untitled session")), faint(prompts, "  ", s.Agent.Title(), "  ", oneLine(s.Branch)))
			if s.Progress != nil {
				fmt.Println("   ", faint(oneLine(s.Progress.Body)))
			}
			a.printTitles("    ", s.Memories)
		}
		a.printTitles("  ", d.Memories)
		fmt.Println()
	}
}

// printTitles lists the first few of some memories.
func (a *app) printTitles(indent string, memories []memory.Memory) {
	const maxListed = 10
	for _, m := range memories[:min(len(memories), maxListed)] {
		label := m.Kind.Label(a.lang)
		if m.State != memory.Active {
			label += ", " + m.State.Label(a.lang)
		}
		fmt.Println(indent+faint(memory.ShortID(m.ID), " ", label), oneLine(m.Title))
	}
	if more := len(memories) - maxListed; more > 0 {
		fmt.Println(indent + faint(a.lang.T("and %d more", more)))
	}
}
