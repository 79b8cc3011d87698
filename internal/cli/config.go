package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"jiyi/core"
	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/volume"
)

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: a.lang.T("Edit the settings interactively, or get or set one"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := config.Open(a.home).Load()
			if err != nil {
				return err
			}
			if !a.interactive() {
				return report(a, valuesOf(settings), printSettings)
			}
			return a.configure(cmd.Context(), settings)
		},
	}
	cmd.AddCommand(a.configGetCommand(), a.configSetCommand())
	return cmd
}

// valuesOf returns each setting as text, by key.
func valuesOf(settings config.Config) map[string]string {
	values := map[string]string{}
	for _, key := range config.Keys() {
		values[key.Name], _ = settings.Get(key.Name) // the key exists
	}
	return values
}

func printSettings(values map[string]string) {
	var t table
	for _, key := range config.Keys() {
		t.add(key.Name, oneLine(values[key.Name]))
	}
	t.print()
}

// configure asks for each setting in turn, and saves at the end.
func (a *app) configure(ctx context.Context, settings config.Config) error {
	fmt.Fprintln(os.Stderr, a.lang.T("Enter keeps a value, and Ctrl-C leaves everything as it is."))
	current, changed := valuesOf(settings), map[string]string{}
	for _, key := range config.Keys() {
		fmt.Fprintln(os.Stderr, "\n"+faint(key.Help(a.lang)))
		answer, err := a.askUntilValid(bold(key.Name), current[key.Name], key.Validate)
		if err != nil {
			return err
		}
		if answer != current[key.Name] {
			changed[key.Name] = answer
		}
	}
	if err := a.saveSettings(ctx, changed); err != nil {
		return err
	}
	fmt.Println("\n" + a.lang.T("Saved in %s.", config.Open(a.home).Path()))
	return nil
}

// saveSettings writes settings, and has a running server take them up.
func (a *app) saveSettings(ctx context.Context, values map[string]string) error {
	if path := values["storage.path"]; path != "" {
		if err := core.CheckStoragePath(string(a.home), path); err != nil {
			return err
		}
	}
	if err := config.Open(a.home).SetAll(values); err != nil {
		return err
	}
	if path := values["storage.path"]; path != "" {
		if warning := volume.Check(a.home.Resolve(path)); warning != nil {
			fmt.Fprintln(os.Stderr, printable(a.lang.Error(warning)))
		}
	}
	if _, err := daemon.Find(ctx, a.home); err != nil {
		return nil //nolint:nilerr // the next server reads the file
	}
	_, err := api.Wake.Call(ctx, a.client, api.Nothing{})
	return err
}

// setting is one key and its value, in JSON.
type setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func (a *app) configGetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "get KEY",
		Short:             a.lang.T("Print one setting"),
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: a.completeSetting,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.reportSetting(args[0], func(s setting) { fmt.Println(s.Value) })
		},
	}
}

func (a *app) configSetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "set KEY VALUE",
		Short:             a.lang.T("Change one setting; it applies at once"),
		Example:           "  jiyi config set recall.strictness 60",
		Args:              takes(cobra.ExactArgs(2)),
		ValidArgsFunction: a.completeSetting,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.saveSettings(cmd.Context(), map[string]string{args[0]: args[1]}); err != nil {
				return err
			}
			return a.reportSetting(args[0], func(s setting) { fmt.Println(s.Key, "=", s.Value) })
		},
	}
}

func (a *app) reportSetting(key string, show func(setting)) error {
	settings, err := config.Open(a.home).Load()
	if err != nil {
		return err
	}
	value, err := settings.Get(key)
	if err != nil {
		return err
	}
	return report(a, setting{key, value}, show)
}

func (a *app) completeSetting(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var completions []cobra.Completion
	for _, key := range config.Keys() {
		if len(args) == 0 {
			completions = append(completions, cobra.CompletionWithDesc(key.Name, key.Help(a.lang)))
		} else if slices.Equal(args, []string{key.Name}) {
			completions = key.Choices
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}
