package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) contextCommand() *cobra.Command {
	var prompt string
	cmd := &cobra.Command{
		Use:   "context",
		Short: a.lang.T("Print what a new session, or one prompt, would be given"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			var request api.Prompt
			if request.Project, err = a.folder(); err != nil {
				return err
			}
			if cmd.Flags().Changed("prompt") {
				text, err := textOf([]string{prompt})
				if err != nil {
					return err
				}
				request.Prompt = &text
			}
			given, err := api.Context.Call(cmd.Context(), a.client, request)
			if err != nil {
				return err
			}
			return report(a, given, func(memory.Block) {
				if given.PinnedLeftOut > 0 {
					fmt.Fprintln(os.Stderr, a.lang.N(given.PinnedLeftOut,
						"jiyi: %d pinned memory did not fit in the briefing. Unpin some, or raise inject.start_tokens.",
						"jiyi: %d pinned memories did not fit in the briefing. Unpin some, or raise inject.start_tokens."))
				}
				if given.Text == "" {
					fmt.Fprintln(os.Stderr, a.lang.T("Your agent would be given nothing."))
					return
				}
				fmt.Println(printable(given.Text))
			})
		},
	}
	cmd.Flags().StringVar(&prompt, "prompt", "", a.lang.T("the prompt's `text`; - reads it from standard input"))
	return cmd
}
