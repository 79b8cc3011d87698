package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) addCommand() *cobra.Command {
	var m memory.Memory
	var global bool
	cmd := &cobra.Command{
		Use:     "add TEXT",
		Short:   a.lang.T("Write a memory by hand; - reads it from standard input"),
		Example: `  jiyi add "Deploys go through the release branch, never main."`,
		Args:    takes(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if m.Body, err = textOf(args); err != nil {
				return err
			}
			if m.Project, err = a.projectOrGlobal(global); err != nil {
				return err
			}
			added, err := api.AddMemory.Call(cmd.Context(), a.client, m)
			if err != nil {
				return err
			}
			return report(a, added, func(m memory.Memory) {
				fmt.Println(a.lang.T("Added %s to %s.", accent(memory.ShortID(m.ID)), oneLine(m.ProjectName)))
			})
		},
	}
	a.contentFlags(cmd, &m)
	cmd.Flags().BoolVar(&m.Pinned, "pin", false, a.lang.T("put it in every briefing"))
	cmd.Flags().BoolVar(&global, "global", false, a.lang.T("give it to every project"))
	return cmd
}

// contentFlags adds the flags that describe a memory.
func (a *app) contentFlags(cmd *cobra.Command, m *memory.Memory) {
	cmd.Flags().StringVar(&m.Title, "title", "", a.lang.T("its title (default: its first line)"))
	cmd.Flags().StringSliceVar(&m.Keywords, "keywords", nil, a.lang.T("more words to find it by, separated by commas"))
	cmd.Flags().StringSliceVar(&m.Files, "files", nil, a.lang.T("the files it is about, separated by commas"))
	a.kindFlag(cmd, &m.Kind)
}
