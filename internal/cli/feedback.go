package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) feedbackCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "feedback ID not-useful|wrong|none",
		Short:             a.lang.T("Mark a memory that was injected as not useful or as wrong"),
		Args:              takes(cobra.ExactArgs(2)),
		ValidArgsFunction: a.completeIDs(memory.Active),
		RunE: func(cmd *cobra.Command, args []string) error {
			f := memory.Feedback{Memory: args[0], Rating: memory.Rating(strings.ReplaceAll(args[1], "-", "_"))}
			if args[1] == "none" {
				f.Rating = memory.Unrated
			}
			m, err := api.Rate.Call(cmd.Context(), a.client, f)
			if err != nil {
				return err
			}
			return report(a, m, func(memory.Memory) {
				fmt.Println(map[memory.Rating]string{
					memory.NotUseful: a.lang.T("No longer given at moments like the last one:"),
					memory.Wrong:     a.lang.T("No longer given, until its text is edited:"),
					memory.Unrated:   a.lang.T("Given as before:"),
				}[f.Rating])
				a.printMemories([]memory.Memory{m})
			})
		},
	}
}
