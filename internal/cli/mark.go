package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

// mark is a command that makes one fixed change to the memories it is given.
type mark struct {
	name, short string
	from        memory.State // of the ids that the shell completes
	update      memory.Update
	done        string // heads the list of what was changed
}

func (a *app) markCommand(m mark) *cobra.Command {
	return &cobra.Command{
		Use:               m.name + " ID...",
		Short:             m.short,
		Args:              takes(cobra.MinimumNArgs(1)),
		ValidArgsFunction: a.completeIDs(m.from),
		RunE: func(cmd *cobra.Command, ids []string) error {
			changed, err := api.UpdateMemories.Call(cmd.Context(), a.client, api.Update{IDs: ids, Update: m.update})
			if err != nil {
				return err
			}
			return report(a, changed, func([]memory.Memory) {
				fmt.Println(m.done)
				a.printMemories(changed)
			})
		},
	}
}

func (a *app) pinCommand() *cobra.Command {
	return a.markCommand(mark{
		name: "pin", short: a.lang.T("Pin memories: include them in every briefing, whatever their age"),
		from: memory.Active, update: memory.Update{Pinned: new(true)}, done: a.lang.T("Pinned:"),
	})
}

func (a *app) unpinCommand() *cobra.Command {
	return a.markCommand(mark{
		name: "unpin", short: a.lang.T("Undo pin"),
		from: memory.Active, update: memory.Update{Pinned: new(false)}, done: a.lang.T("Unpinned:"),
	})
}

func (a *app) unarchiveCommand() *cobra.Command {
	return a.markCommand(mark{
		name: "unarchive", short: a.lang.T("Undo archive"),
		from: memory.Archived, update: memory.Update{State: new(memory.Active)}, done: a.lang.T("Active again:"),
	})
}

func (a *app) unforgetCommand() *cobra.Command {
	return a.markCommand(mark{
		name: "unforget", short: a.lang.T("Undo forget"),
		from: memory.Forgotten, update: memory.Update{State: new(memory.Active)}, done: a.lang.T("Active again:"),
	})
}
