package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) listCommand() *cobra.Command {
	var filter memory.Filter
	var global bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: a.lang.T("List the project's memories, the latest first"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if filter.Project, err = a.projectOrGlobal(global); err != nil {
				return err
			}
			memories, err := api.ListMemories.Call(cmd.Context(), a.client, filter)
			if err != nil {
				return err
			}
			return report(a, memories, func([]memory.Memory) {
				if len(memories) == 0 && !filter.Said.IsZero() {
					fmt.Println(a.lang.T("Nothing found."))
				} else if len(memories) == 0 {
					fmt.Println(a.lang.T("No memories here. They come from your sessions, or from `jiyi add`."))
				}
				a.printMemories(memories)
			})
		},
	}
	a.filterFlags(cmd, &filter)
	cmd.Flags().BoolVar(&filter.Pinned, "pinned", false, a.lang.T("only the pinned ones"))
	cmd.Flags().BoolVar(&global, "global", false, a.lang.T("the global memories instead"))
	return cmd
}
