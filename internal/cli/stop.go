package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/internal/daemon"
)

func (a *app) stopCommand() *cobra.Command {
	type outcome struct {
		Stopped bool `json:"stopped"`
	}
	return &cobra.Command{
		Use:   "stop",
		Short: a.lang.T("Stop the server, and wait until it has exited"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			stopped, err := daemon.Stop(cmd.Context(), a.home)
			if err != nil {
				return err
			}
			return report(a, outcome{stopped}, func(outcome) {
				if stopped {
					fmt.Println(a.lang.T("The server has stopped."))
				} else {
					fmt.Println(a.lang.T("The server was not running."))
				}
			})
		},
	}
}
