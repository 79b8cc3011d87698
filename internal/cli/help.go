package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
)

// localizeHelp translates cobra's own headings, and adds the remedy to its errors.
func (a *app) localizeHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.NewReplacer(
		"Usage:", a.lang.T("Usage:"),
		"Examples:", a.lang.T("Examples:"),
		"Available Commands:", a.lang.T("Commands:"),
		"Additional Commands:", a.lang.T("More:"),
		"Global Flags:", a.lang.T("Flags of every command:"),
		"Flags:", a.lang.T("Flags:"),
		`Use "{{.CommandPath}} [command] --help" for more information about a command.`,
		a.lang.T("Run `%s COMMAND --help` for details.", "{{.CommandPath}}"),
	).Replace(root.UsageTemplate()))
	root.SetVersionTemplate("jiyi {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return memory.Errorf(memory.Invalid, "%w. See `%s --help`.", err, cmd.CommandPath())
	})
}

// takes checks a command's arguments, and answers with its usage.
func takes(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return usageError(cmd)
		}
		return nil
	}
}

func usageError(cmd *cobra.Command) error {
	return memory.Errorf(memory.Invalid, "Usage: %s. See `%s --help`.", cmd.UseLine(), cmd.CommandPath())
}
