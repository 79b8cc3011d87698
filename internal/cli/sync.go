package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) syncCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sync",
		Short:   a.lang.T("Exchange memories with your other machines through git"),
		Example: "  jiyi sync --remote git@example.com:me/memory.git\n  jiyi sync",
		Args:    takes(cobra.NoArgs),
	}
	remote := cmd.Flags().String("remote", "", a.lang.T("share this project through the git remote at this `address`"))
	off := cmd.Flags().Bool("off", false, a.lang.T("stop sending and receiving this project"))
	global := cmd.Flags().Bool("global", false, a.lang.T("with --remote or --off: the global memories, not this project"))
	cmd.MarkFlagsMutuallyExclusive("remote", "off")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		project, err := a.projectOrGlobal(*global)
		request := memory.SyncRequest{Environment: os.Environ()} // so that git works as it does in this shell
		switch {
		case err != nil:
			return err
		case *off:
			return a.unshare(cmd.Context(), project)
		case cmd.Flags().Changed("remote"):
			request.Project, request.Remote = project, remoteAddress(*remote)
			if err := a.confirmSharing(cmd.Context(), api.Sharing{Project: project, Remote: request.Remote}); err != nil {
				return err
			}
		}
		return a.sync(cmd.Context(), request)
	}
	return cmd
}

// remoteAddress makes a remote that is a folder absolute, since the server runs in another folder.
func remoteAddress(typed string) string {
	if folder, err := absolute(typed); err == nil && typed != "" {
		if _, err := os.Stat(folder); err == nil {
			return folder
		}
	}
	return typed
}

// confirmSharing shows what would leave the machine, and asks.
func (a *app) confirmSharing(ctx context.Context, sharing api.Sharing) error {
	leaving, err := api.PreviewShare.Call(ctx, a.client, sharing)
	if err != nil {
		return err
	}
	if !a.json {
		for _, m := range leaving {
			fmt.Println(accent(memory.ShortID(m.ID)), faint(day(m.Updated), " ", m.Kind.Label(a.lang)))
			printIndented(m.Text())
		}
		count := a.lang.N(len(leaving), "%d memory", "%d memories")
		fmt.Println(bold(a.lang.T("To leave this machine for %s: %s, and at each later sync the project's new ones.", oneLine(sharing.Remote), count)))
		fmt.Println(a.lang.T("Exchanges, prompts and settings stay here. Git's history keeps whatever was once pushed, even after you erase it."))
	}
	return a.confirm(a.lang.T("Share them?"))
}

func (a *app) unshare(ctx context.Context, project string) error {
	done, err := api.Unshare.Call(ctx, a.client, api.Project{Project: project})
	if err != nil {
		return err
	}
	return report(a, done, func(api.Nothing) {
		fmt.Println(a.lang.T("It is no longer synced. The remote keeps what it has."))
	})
}

func (a *app) sync(ctx context.Context, request memory.SyncRequest) error {
	results, err := api.Sync.Call(ctx, a.client, request)
	switch i := slices.IndexFunc(results, func(r memory.SyncResult) bool { return r.Error != "" }); {
	case err != nil:
		return err
	case len(results) == 0:
		return memory.Errorf(memory.Invalid, "Nothing is shared. Run `jiyi sync --remote ADDRESS` in a project.")
	case i >= 0:
		err = memory.Errorf(memory.Unavailable, "The sync with %s failed: %s Nothing is lost, and the next `jiyi sync` resumes.", results[i].Remote, results[i].Error)
	}
	return cmp.Or(report(a, results, a.printSynced), err)
}

func (a *app) printSynced(results []memory.SyncResult) {
	for _, r := range results {
		fmt.Println(bold(oneLine(r.Remote)))
		for _, p := range r.Projects {
			fmt.Println("  " + a.lang.T("%s: %d received, %d sent", oneLine(p.Name), p.Received, p.Sent))
			for _, remark := range p.Warnings(a.lang) {
				fmt.Println("    " + faint(remark))
			}
		}
		for _, file := range r.Skipped {
			fmt.Println("  " + faint(a.lang.T("Skipped %s: %s", oneLine(file.Path), oneLine(file.Reason))))
		}
		if r.Error != "" {
			fmt.Println("  " + a.lang.T("Failed."))
		}
	}
}
