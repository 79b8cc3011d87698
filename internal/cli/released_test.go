package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"jiyi/internal/testkit"
)

func TestReleasedCommandsAndFlags(t *testing.T) {
	root := (&app{}).rootCommand()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	testkit.WantReleased(t, "commands.txt", commandLines(root, "jiyi"))
}

// commandLines lists the ways to call a command and its subcommands: by each name
// or alias, with each flag, and with each number of arguments up to three.
func commandLines(cmd *cobra.Command, path string) []string {
	var lines []string
	for count := range 4 {
		if count > 0 && !cmd.Runnable() {
			break
		}
		if cmd.ValidateArgs(slices.Repeat([]string{"x"}, count)) == nil {
			lines = append(lines, path+strings.Repeat(" ARG", count))
		}
	}
	addFlag := func(flag *pflag.Flag) {
		value := ""
		if flag.NoOptDefVal == "" {
			value = " VALUE"
		}
		lines = append(lines, path+" --"+flag.Name+value)
		if flag.Shorthand != "" {
			lines = append(lines, path+" -"+flag.Shorthand+value)
		}
	}
	cmd.LocalFlags().VisitAll(addFlag)
	cmd.InheritedFlags().VisitAll(addFlag)
	for _, sub := range cmd.Commands() {
		for _, name := range append([]string{sub.Name()}, sub.Aliases...) {
			lines = append(lines, commandLines(sub, path+" "+name)...)
		}
	}
	return lines
}
