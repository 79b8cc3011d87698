package cli

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) statsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stats",
		Short: a.lang.T("Show counts, tokens and cost"),
		Args:  takes(cobra.NoArgs),
		RunE:  askOfProject(a, api.Stats, a.printStats),
	}
}

func (a *app) printStats(s memory.Stats) {
	var counts table
	counts.add("", bold(oneLine(s.ProjectName)), bold(a.lang.T("All projects (%d)", s.Projects)))
	row := func(label string, here, all int) { counts.add(label, strconv.Itoa(here), strconv.Itoa(all)) }
	row(a.lang.T("Memories"), s.Project.Memories, s.All.Memories)
	for _, kind := range memory.Kinds() {
		if s.All.ByKind[kind] > 0 {
			row(faint("  "+kind.Label(a.lang)), s.Project.ByKind[kind], s.All.ByKind[kind])
		}
	}
	for _, state := range memory.States() {
		if state != memory.Active && s.All.ByState[state] > 0 {
			row(state.Label(a.lang), s.Project.ByState[state], s.All.ByState[state])
		}
	}
	row(a.lang.T("Sessions"), s.Project.Sessions, s.All.Sessions)
	row(a.lang.T("Exchanges"), s.Project.Exchanges, s.All.Exchanges)
	row(a.lang.T("Injections"), s.Project.Injections, s.All.Injections)
	row(a.lang.T("Tokens injected"), s.Project.InjectedTokens, s.All.InjectedTokens)
	if here, all := s.Project.Usage, s.All.Usage; all.Calls > 0 || s.Distiller.Endpoint != "" {
		row(a.lang.T("Model calls"), here.Calls, all.Calls)
		row(faint("  "+a.lang.T("Tokens sent")), here.InputTokens, all.InputTokens)
		row(faint("  "+a.lang.T("Tokens received")), here.OutputTokens, all.OutputTokens)
		counts.add(faint("  "+a.lang.T("Reported cost")), here.Dollars(), all.Dollars())
	}
	counts.print()
	fmt.Println()

	var facts table
	facts.add(faint(a.lang.T("Store")), oneLine(s.StorePath)+" ("+humanize.Bytes(uint64(s.StoreBytes))+")")
	facts.add(faint(a.lang.T("Search")), oneLine(s.Model.Summary(a.lang)))
	if s.Model.Problem != "" {
		facts.add("", oneLine(s.Model.Problem))
	}
	facts.add(faint(a.lang.T("Distiller")), oneLine(s.Distiller.Summary(a.lang)))
	if !s.LastCapture.IsZero() {
		facts.add(faint(a.lang.T("Last capture")), minute(s.LastCapture))
	}
	facts.print()
}
