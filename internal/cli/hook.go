package cli

import (
	"github.com/spf13/cobra"

	"jiyi/internal/hook"
)

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "hook",
		Short:              a.lang.T("Handle an agent's hook, whose payload is on standard input"),
		DisableFlagParsing: true,
		Run:                func(_ *cobra.Command, args []string) { hook.Run(args) },
	}
}
