package cli

import (
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) promoteCommand() *cobra.Command {
	var preview bool
	var name memory.Agent
	cmd := &cobra.Command{
		Use:               "promote ID",
		Short:             a.lang.T("Add a memory to an instruction file, such as CLAUDE.md or AGENTS.md, after showing the change"),
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: a.completeIDs(memory.Active),
		RunE: func(cmd *cobra.Command, args []string) error {
			change, err := api.Promote.Call(cmd.Context(), a.client, api.Promotion{ID: args[0], Agent: name})
			if err != nil {
				return err
			}
			if !a.json && change.Addition != "" {
				printPromotion(change)
			}
			if change.Addition != "" && !preview {
				if err := a.confirm(a.lang.T("Make this change?")); err != nil {
					return err
				}
				if change, err = api.Promote.Call(cmd.Context(), a.client, api.Promotion{ID: args[0], Agent: change.Agent, Seal: change.Seal}); err != nil {
					return err
				}
			}
			return report(a, change, func(memory.Promotion) { fmt.Println(printable(change.Outcome(a.lang))) })
		},
	}
	choiceFlag(cmd, "agent", (*string)(&name), memory.Agents())
	cmd.Flags().BoolVar(&preview, "dry-run", false, a.lang.T("only show the change"))
	return cmd
}

func printPromotion(change memory.Promotion) {
	fmt.Println(bold(printable(change.Path)))
	for line := range strings.Lines(printable(change.Context)) {
		fmt.Println(faint("  " + strings.TrimSuffix(line, "\n")))
	}
	for line := range strings.Lines(printable(change.Addition)) {
		color.Green("+ %s", strings.TrimSuffix(line, "\n"))
	}
}
