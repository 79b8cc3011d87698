package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jiyi/internal/agent/adapters"
	"jiyi/internal/daemon"
	"jiyi/internal/doctor"
)

func (a *app) uninstallCommand() *cobra.Command {
	type outcome struct {
		Kept string `json:"kept"`
	}
	return &cobra.Command{
		Use:   "uninstall",
		Short: a.lang.T("Disconnect jiyi from Claude Code, and keep the data"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, adapter := range adapters.All() {
				if err := adapter.Uninstall(doctor.ThisProgram(a.home)); err != nil {
					return err
				}
			}
			if _, err := daemon.Stop(cmd.Context(), a.home); err != nil {
				return err
			}
			return report(a, outcome{string(a.home)}, func(o outcome) {
				fmt.Println(a.lang.T("jiyi's hooks and MCP server are removed from Claude Code. Your data is still in %s.", o.Kept))
			})
		},
	}
}
