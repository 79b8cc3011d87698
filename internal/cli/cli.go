// Package cli is jiyi's command line. Each command has a file, and is a thin
// client of the server.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/hook"
	"jiyi/internal/i18n"
)

// app is what every command works with.
type app struct {
	lang   i18n.Lang
	home   config.Home
	client api.Client

	interrupted <-chan struct{} // closed by Ctrl-C

	// The flags that every command takes.
	project string
	json    bool
	yes     bool
}

// Main runs a command and returns its exit code.
func Main(args []string) int {
	if len(args) > 0 && args[0] == "hook" {
		// Claude Code takes exit code 2 as an order, so no flag is parsed.
		hook.Run(args[1:])
		return 0
	}

	lang := i18n.FromEnv()
	ctx, stop := signal.NotifyContext(i18n.WithLang(context.Background(), lang), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	defer stop()
	root := (&app{lang: lang, interrupted: ctx.Done()}).rootCommand()
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "jiyi:", printable(lang.Error(err)))
		return 1
	}
	return 0
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "jiyi",
		Short:         a.lang.T("Long-term memory for coding agents"),
		Version:       daemon.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			a.home, err = config.FindHome()
			a.client = api.Client{Home: a.home}
			return err
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.project, "project", "", a.lang.T("the project's `folder` (default: the current one)"))
	flags.BoolVar(&a.json, "json", false, a.lang.T("print JSON"))
	flags.BoolVarP(&a.yes, "yes", "y", false, a.lang.T("ask nothing"))
	_ = root.MarkPersistentFlagDirname("project") // fails only for a flag that does not exist
	a.localizeHelp(root)

	cobra.EnableCommandSorting = false
	addGroup(root, a.lang.T("Set up:"),
		a.demoCommand(),
		a.initCommand(),
		a.configCommand(),
		a.doctorCommand(),
		a.modelCommand(),
		a.uninstallCommand(),
	)
	addGroup(root, a.lang.T("Look things up:"),
		a.uiCommand(),
		a.searchCommand(),
		a.listCommand(),
		a.showCommand(),
		a.recapCommand(),
		a.timelineCommand(),
		a.contextCommand(),
		a.projectsCommand(),
		a.statsCommand(),
		a.statusCommand(),
	)
	addGroup(root, a.lang.T("Curate:"),
		a.addCommand(),
		a.editCommand(),
		a.pinCommand(),
		a.unpinCommand(),
		a.feedbackCommand(),
		a.archiveCommand(),
		a.unarchiveCommand(),
		a.forgetCommand(),
		a.unforgetCommand(),
		a.tidyCommand(),
		a.redistillCommand(),
		a.promoteCommand(),
	)
	addGroup(root, a.lang.T("Keep and move:"),
		a.importCommand(),
		a.exportCommand(),
		a.backupCommand(),
		a.restoreCommand(),
		a.moveCommand(),
		a.syncCommand(),
	)
	addGroup(root, a.lang.T("Behind the scenes:"),
		a.captureCommand(),
		a.distillCommand(),
		a.flushCommand(),
		a.hookCommand(),
		a.mcpCommand(),
		a.serveCommand(),
		a.stopCommand(),
	)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}
