package cli

import (
	"cmp"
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
	var names []string
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: a.lang.T("Disconnect jiyi from your agents, and keep the data"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.disconnectAgents(names); err != nil {
				return err
			}
			if _, err := daemon.Stop(cmd.Context(), a.home); err != nil {
				return err
			}
			return report(a, outcome{string(a.home)}, func(o outcome) {
				fmt.Println(a.lang.T("jiyi's hooks and MCP server are removed. Your data is still in %s.", o.Kept))
			})
		},
	}
	agentsFlag(cmd, &names, a.lang.T("disconnect only these"))
	return cmd
}

// disconnectAgents removes jiyi from the named agents, or from all. One that fails does not hold up the others.
func (a *app) disconnectAgents(names []string) error {
	chosen, err := namedAgents(names)
	if len(names) == 0 {
		chosen = adapters.All()
	}
	for _, adapter := range chosen {
		err = cmp.Or(err, adapter.Uninstall(doctor.ThisProgram(a.home)))
	}
	return err
}
