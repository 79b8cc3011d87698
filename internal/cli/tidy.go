package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) tidyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tidy",
		Short: a.lang.T("Merge duplicates, retire what is outdated, and propose what is doubtful"),
		Args:  takes(cobra.NoArgs),
		RunE:  askOfProject(a, api.Tidy, a.printTidied),
	}
	cmd.AddCommand(
		&cobra.Command{
			Use:   "proposals",
			Short: a.lang.T("List the open proposals"),
			Args:  takes(cobra.NoArgs),
			RunE:  askOfProject(a, api.Proposals, a.printProposals),
		},
		a.decideCommand(memory.Accept, a.lang.T("Retire the memory that a proposal names")),
		a.decideCommand(memory.Reverse, a.lang.T("Retire a proposal's other memory instead")),
		a.decideCommand(memory.Dismiss, a.lang.T("Keep things as they are, and never propose it again")),
		&cobra.Command{
			Use:   "log",
			Short: a.lang.T("Show what the latest runs changed"),
			Args:  takes(cobra.NoArgs),
			RunE:  askOfProject(a, api.TidyLog, a.printTidyLog),
		},
		a.undoCommand(),
	)
	return cmd
}

func (a *app) decideCommand(choice memory.Choice, short string) *cobra.Command {
	return &cobra.Command{
		Use:   string(choice) + " PROPOSAL",
		Short: short,
		Args:  takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := api.AnswerProposal.Call(cmd.Context(), a.client, api.Decision{ID: args[0], Choice: choice})
			if err != nil {
				return err
			}
			if choice == memory.Dismiss {
				return report(a, run, func(memory.TidyRun) { fmt.Println(a.lang.T("Dismissed. It will not be proposed again.")) })
			}
			return report(a, run, a.printTidied)
		},
	}
}

func (a *app) undoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "undo RUN",
		Short: a.lang.T("Undo a run: restore what it retired, and withdraw its proposals"),
		Args:  takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := api.UndoTidy.Call(cmd.Context(), a.client, api.ID{ID: args[0]})
			if err != nil {
				return err
			}
			return report(a, run, func(run memory.TidyRun) {
				fmt.Println(run.UndoSummary(a.lang))
			})
		},
	}
}

func (a *app) printTidied(run memory.TidyRun) {
	fmt.Println(run.Summary(a.lang))
	a.printRetirements(run.Changes)
	if run.CanUndo() {
		fmt.Println(faint(a.lang.T("`jiyi tidy undo %s` undoes this.", memory.ShortID(run.ID))))
	}
	if run.Proposed > 0 {
		fmt.Println(faint(a.lang.T("See the proposals with `jiyi tidy proposals`, or under Review in `jiyi ui`.")))
	}
	if run.Problem != "" {
		fmt.Println(a.lang.T("The model was not used in this run: %s", run.Problem))
	}
}

func (a *app) printRetirements(changes []memory.Retirement) {
	const maxShown = 20
	var t table
	for _, c := range changes[:min(len(changes), maxShown)] {
		successor := ""
		if c.Other != "" {
			successor = " → " + accent(memory.ShortID(c.Other))
		}
		t.add("", c.Reason.Label(a.lang), accent(memory.ShortID(c.Memory))+successor, cmp.Or(oneLine(c.Title), faint(a.lang.T("(erased)"))))
	}
	t.print()
	if more := len(changes) - maxShown; more > 0 {
		fmt.Println(" ", a.lang.T("And %d more.", more))
	}
}

func (a *app) printTidyLog(runs []memory.TidyRun) {
	if len(runs) == 0 {
		fmt.Println(a.lang.T("Nothing has been tidied yet."))
	}
	for _, run := range runs {
		fmt.Println(accent(memory.ShortID(run.ID)), faint(minute(run.Created)), bold(run.Occasion.Label(a.lang)), run.Summary(a.lang))
		a.printRetirements(run.Changes)
	}
}

func (a *app) printProposals(proposals []memory.Proposal) {
	if len(proposals) == 0 {
		fmt.Println(a.lang.T("No proposal is waiting."))
		return
	}
	for _, p := range proposals {
		fmt.Println(accent(memory.ShortID(p.ID)), bold(p.Reason.Label(a.lang)))
		var t table
		t.add(append([]string{"", a.lang.T("retire")}, a.memoryCells(p.Memory)...)...)
		if p.Other != nil {
			t.add(append([]string{"", a.lang.T("keep")}, a.memoryCells(*p.Other)...)...)
		}
		t.print()
		if p.HeldBack {
			fmt.Println(faint(a.lang.T("%s is held back from sessions until you answer.", memory.ShortID(p.Memory.ID))))
		}
	}
	fmt.Println(faint(a.lang.T("Answer with `jiyi tidy accept|reverse|dismiss PROPOSAL`.")))
}
