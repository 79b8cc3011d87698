package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"jiyi/core"
	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/daemon"
)

// restoreCommand works on the data folder itself, since the server may be unable to start.
func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: a.lang.T("Replace the whole store with a backup, after a safety backup"),
		Args:  takes(cobra.ExactArgs(1)),
	}
	dryRun := cmd.Flags().Bool("dry-run", false, a.lang.T("only show what would change"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := absolute(args[0])
		if err != nil {
			return err
		}
		restoration, err := core.PreviewRestore(string(a.home), path)
		if err != nil {
			return err
		}
		if *dryRun {
			return report(a, restoration, a.printComparison)
		}
		if !a.json {
			a.printComparison(restoration)
		}
		if err := a.confirm(a.lang.T("Replace the store with this backup?")); err != nil {
			return err
		}
		if restoration, err = a.restore(cmd.Context(), path); err != nil {
			return err
		}
		if err := report(a, restoration, a.printRestored); err != nil {
			return err
		}
		return a.afterRestore(cmd.Context())
	}
	return cmd
}

func (a *app) restore(ctx context.Context, path string) (restoration memory.RestorePreview, err error) {
	claim, err := a.takeOver(ctx)
	if err != nil {
		return restoration, err
	}
	defer claim.Release() //nolint:errcheck // exiting releases it too
	err = claim.Maintain(func() error {
		restoration, err = core.Restore(ctx, string(a.home), path)
		return err
	})
	return restoration, err
}

// takeOver claims the data folder, again if a hook has started a server meanwhile.
func (a *app) takeOver(ctx context.Context) (*daemon.Claim, error) {
	for {
		if _, err := daemon.Stop(ctx, a.home); err != nil {
			return nil, err
		}
		if claim, err := daemon.Acquire(ctx, a.home); memory.CodeOf(err) != memory.Conflict {
			return claim, err
		}
	}
}

// afterRestore starts the server again, and leads on to the projects whose
// folders are not on this machine.
func (a *app) afterRestore(ctx context.Context) error {
	projects, err := api.ListProjects.Call(ctx, a.client, api.Nothing{})
	if err != nil || a.json || !slices.ContainsFunc(projects, func(p memory.ProjectSummary) bool { return p.Missing }) {
		return err
	}
	fmt.Println()
	return a.findStrays(ctx, isTerminal(os.Stdin) && !a.yes)
}

func (a *app) printComparison(r memory.RestorePreview) {
	const projectsShown = 15
	fmt.Println(a.lang.T("Backup of %s", minute(r.Backup.Created)), faint("("+oneLine(r.Backup.Occasion.Label(a.lang))+")"))
	var t table
	t.add("", bold(a.lang.T("In the backup")), bold(a.lang.T("Here now")))
	count := func(label string, archived, current int) {
		if r.Damaged {
			t.add(label, strconv.Itoa(archived), "?")
		} else {
			t.add(label, strconv.Itoa(archived), strconv.Itoa(current))
		}
	}
	archived, projects := r.Backup.Holdings, r.Projects()
	count(a.lang.T("Projects"), len(archived.Projects), len(r.Current.Projects))
	count(a.lang.T("Sessions"), archived.Sessions, r.Current.Sessions)
	count(a.lang.T("Memories"), archived.Memories, r.Current.Memories)
	for _, p := range projects[:min(len(projects), projectsShown)] {
		count("  "+oneLine(p.Name), p.Backup, p.Current)
	}
	if len(projects) > projectsShown {
		t.add("  …")
	}
	for _, s := range r.Settings {
		t.add(s.Key, oneLine(s.To), oneLine(s.From))
	}
	t.print()
	if warning := r.Warning(a.lang); warning != "" {
		fmt.Println(warning)
	}
}

func (a *app) printRestored(r memory.RestorePreview) {
	fmt.Println(a.lang.N(r.Backup.Holdings.Memories, "Restored %d memory.", "Restored %d memories."))
	if r.Safety != "" {
		fmt.Println(a.lang.T("What was here before is in %s", printable(r.Safety)))
	}
}
