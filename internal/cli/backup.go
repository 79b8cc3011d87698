package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup [FILE]",
		Short: a.lang.T("Write a verified archive of all memories, settings and queued work"),
		Args:  takes(cobra.MaximumNArgs(1)),
	}
	list := cmd.Flags().Bool("list", false, a.lang.T("list the backups instead"))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var request api.File
		switch {
		case *list && len(args) > 0:
			return usageError(cmd)
		case *list:
			return a.listBackups(cmd.Context())
		case len(args) > 0:
			if request.Path, err = absolute(args[0]); err != nil {
				return err
			}
		}
		made, err := api.CreateBackup.Call(cmd.Context(), a.client, request)
		if err != nil {
			return err
		}
		return report(a, made, a.printBackup)
	}
	return cmd
}

func (a *app) printBackup(b memory.Backup) {
	fmt.Println(a.lang.T("Backed up and verified: %s, %s, %s. The file holds private text.",
		a.lang.N(b.Holdings.Memories, "%d memory", "%d memories"), a.lang.N(len(b.Holdings.Projects), "%d project", "%d projects"), humanize.Bytes(uint64(b.Bytes))))
	fmt.Println(printable(b.Path))
}

func (a *app) listBackups(ctx context.Context) error {
	backups, err := api.ListBackups.Call(ctx, a.client, api.Nothing{})
	if err != nil {
		return err
	}
	return report(a, backups, func([]memory.Backup) {
		if len(backups) == 0 {
			fmt.Println(a.lang.T("No backups yet. `jiyi backup` makes one."))
			return
		}
		var t table
		t.add(bold(a.lang.T("Made")), bold(a.lang.T("Occasion")), bold(a.lang.T("Memories")), bold(a.lang.T("Size")), bold(a.lang.T("File")))
		for _, b := range backups {
			occasion, memories := b.Occasion.Label(a.lang), strconv.Itoa(b.Holdings.Memories)
			if b.Problem != "" {
				occasion, memories = a.lang.T("Cannot be restored"), ""
			}
			t.add(minute(b.Created), oneLine(occasion), memories, humanize.Bytes(uint64(b.Bytes)), printable(b.Path))
		}
		t.print()
	})
}
