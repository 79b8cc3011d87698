package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) searchCommand() *cobra.Command {
	query := memory.Query{Filter: memory.Filter{Limit: 10}}
	var sources bool
	cmd := &cobra.Command{
		Use:     "search QUERY",
		Short:   a.lang.T("Find memories by their words and their meaning"),
		Example: "  jiyi search 接口为什么慢\n  jiyi search --sources \"connection refused\"",
		Args:    takes(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if query.Text, err = textOf(args); err != nil {
				return err
			}
			if query.Project, err = a.folder(); err != nil {
				return err
			}
			if sources {
				return a.searchSources(cmd.Context(), query)
			}
			found, err := api.Search.Call(cmd.Context(), a.client, query)
			if err != nil {
				return err
			}
			return report(a, found, a.printCandidates)
		},
	}
	a.filterFlags(cmd, &query.Filter)
	cmd.Flags().BoolVar(&sources, "sources", false, a.lang.T("search the exchanges that memories came from instead"))
	return cmd
}

func (a *app) printCandidates(found []memory.Candidate) {
	if len(found) == 0 {
		fmt.Println(a.lang.T("Nothing found."))
		return
	}
	var t table
	for _, c := range found {
		score := fmt.Sprintf("%3.0f", 100*c.Score)
		if c.Verdict == memory.Irrelevant || c.Verdict == memory.TooOld {
			score = faint("○ " + score)
		} else {
			score = bold("● " + score)
		}
		t.add(append([]string{score}, a.memoryCells(c.Memory)...)...)
	}
	t.print()
	fmt.Println(faint(a.lang.T("● is relevant enough to be given to your agent at this strictness; ○ is not.")))
}

func (a *app) searchSources(ctx context.Context, query memory.Query) error {
	found, err := api.SearchSources.Call(ctx, a.client, query)
	if err != nil {
		return err
	}
	return report(a, found, func([]memory.Exchange) {
		if len(found) == 0 {
			fmt.Println(a.lang.T("Nothing found."))
		}
		for _, e := range found {
			a.printExchange(e)
			fmt.Println()
		}
	})
}
