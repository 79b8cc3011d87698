package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/period"
)

func (a *app) kindFlag(cmd *cobra.Command, kind *memory.Kind) {
	choiceFlag(cmd, "kind", (*string)(kind), memory.Kinds())
}

// filterFlags adds the flags that narrow a list or a search to some of the active memories.
func (a *app) filterFlags(cmd *cobra.Command, f *memory.Filter) {
	f.State = memory.Active
	choiceFlag(cmd, "state", (*string)(&f.State), append(memory.States(), anyState))
	a.kindFlag(cmd, &f.Kind)
	cmd.Flags().StringVar(&f.File, "file", "", a.lang.T("only those about a file with this in its path"))
	cmd.Flags().IntVar(&f.Limit, "limit", f.Limit, a.lang.T("show at most this many"))
	a.periodFlags(cmd, &f.Said)
	cmd.PreRun = func(*cobra.Command, []string) {
		if f.State == anyState {
			f.State = ""
		}
	}
}

// periodFlags adds --since and --until, and reads them into a period before the command runs.
func (a *app) periodFlags(cmd *cobra.Command, p *memory.Period) {
	since := cmd.Flags().String("since", "", a.lang.T("only what was said from this `time` on: a date, 7d, \"last week\" or 昨天"))
	until := cmd.Flags().String("until", "", a.lang.T("only what was said up to the end of this `time`"))
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *p, err = period.Between(*since, *until, time.Now()); err != nil {
			return err
		}
		return run(cmd, args)
	}
}

// askOfPeriod gives a command the period flags, and a body that asks about its project in that period.
func askOfPeriod[Answer any](a *app, cmd *cobra.Command, endpoint api.Endpoint[api.ProjectPeriod, Answer], show func(Answer, memory.Period)) *cobra.Command {
	var request api.ProjectPeriod
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if request.Project, err = a.folder(); err != nil {
			return err
		}
		answer, err := endpoint.Call(cmd.Context(), a.client, request)
		if err != nil {
			return err
		}
		return report(a, answer, func(Answer) { show(answer, request.Said) })
	}
	a.periodFlags(cmd, &request.Said)
	return cmd
}

const anyState memory.State = "all"

// choiceFlag adds a flag whose help and completion list its values.
func choiceFlag[Choice ~string](cmd *cobra.Command, name string, value *string, choices []Choice) {
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	cmd.Flags().StringVar(value, name, *value, strings.Join(names, " | "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// projectOrGlobal names the project of a command that has a --global flag.
func (a *app) projectOrGlobal(global bool) (string, error) {
	if global {
		return memory.Global, nil
	}
	return a.folder()
}

// completeIDs offers the ids of the project's latest memories in a state.
func (a *app) completeIDs(state memory.State) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		folder, err := a.folder()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		memories, err := api.ListMemories.Call(cmd.Context(), a.client, memory.Filter{Project: folder, State: state, Limit: 200})
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		var ids []cobra.Completion
		for _, m := range memories {
			if id := memory.ShortID(m.ID); !slices.Contains(args, id) {
				ids = append(ids, cobra.CompletionWithDesc(id, oneLine(m.Title)))
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
}

// askOfProject returns the body of a command that only asks about its project.
func askOfProject[Answer any](a *app, endpoint api.Endpoint[api.Project, Answer], show func(Answer)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		folder, err := a.folder()
		if err != nil {
			return err
		}
		answer, err := endpoint.Call(cmd.Context(), a.client, api.Project{Project: folder})
		if err != nil {
			return err
		}
		return report(a, answer, show)
	}
}
