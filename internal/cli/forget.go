package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) forgetCommand() *cobra.Command {
	cmd := a.markCommand(mark{
		name: "forget", short: a.lang.T("Forget memories so that they are not saved again, or erase data permanently"),
		update: memory.Update{State: new(memory.Forgotten)}, done: a.lang.T("Forgotten; `jiyi unforget` undoes it:"),
	})
	purge := cmd.Flags().Bool("purge", false, a.lang.T("erase the memories for good, with their versions and sources"))
	session := cmd.Flags().String("session", "", a.lang.T("erase the session with this `id` and all that came from it"))
	matching := cmd.Flags().Bool("matching", false, a.lang.T("erase everything that holds the text on standard input"))
	also := cmd.Flags().StringSlice("also", nil, a.lang.T("with --purge: the `ids` of related records to erase too, as the preview lists them"))
	reversibly := cmd.RunE
	cmd.Use, cmd.Args = "forget [--purge] ID... | --session ID | --matching", nil
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		switch byID, bySession := len(ids) > 0, *session != ""; {
		case len(*also) > 0 && (!byID || !*purge):
			return usageError(cmd)
		case byID && !bySession && !*matching && !*purge:
			return reversibly(cmd, ids)
		case byID != bySession && !*matching:
			return a.purge(cmd.Context(), memory.Purge{Memories: ids, Session: *session, Also: *also})
		case *matching && !byID && !bySession:
			return a.purgeMatching(cmd.Context())
		}
		return usageError(cmd)
	}
	return cmd
}

func (a *app) purgeMatching(ctx context.Context) error {
	if isTerminal(os.Stdin) {
		fmt.Fprintln(os.Stderr, a.lang.T("Paste the text, then press Enter and Ctrl-D."))
	}
	text, err := readText(os.Stdin)
	if err != nil {
		return err
	}
	return a.purge(ctx, memory.Purge{Text: text})
}

// purge shows what would be erased, asks, and erases it.
func (a *app) purge(ctx context.Context, request memory.Purge) error {
	request.Preview = true
	erasure, err := api.Purge.Call(ctx, a.client, request)
	if err != nil {
		return err
	}
	if !a.json {
		a.printErasure(erasure)
	}
	if !erasure.Empty() {
		if err := a.confirm(a.lang.T("Erase this for good?")); err != nil {
			return err
		}
		preview := erasure
		request.Preview = false
		if erasure, err = api.Purge.Call(ctx, a.client, request); err != nil {
			return err
		}
		erasure.Related, erasure.MoreRelated = preview.Related, preview.MoreRelated
	}
	return report(a, erasure, a.printAftermath)
}

func (a *app) printErasure(e memory.Erasure) {
	if e.Empty() {
		fmt.Println(a.lang.T("Nothing in the store holds that."))
		return
	}
	a.printMemories(e.Memories)
	fmt.Println(a.lang.T("To erase: memories %d, earlier versions of others %d, exchanges %d, injection log entries %d, sessions or their titles %d.",
		len(e.Memories), e.Versions, e.Exchanges, e.Injections, e.Sessions))
	if len(e.Restored) > 0 {
		fmt.Println(a.lang.T("These were merged into an erased memory, and take its place:"))
		a.printMemories(e.Restored)
	}
	if len(e.Related) > 0 {
		a.printRelated(e)
	}
}

func (a *app) printRelated(e memory.Erasure) {
	fmt.Println(a.lang.T("These are related, and are not erased unless you add --also with their ids:"))
	var t table
	for _, r := range e.Related {
		t.add("[ ]", accent(oneLine(r.ID)), oneLine(r.ProjectName), faint(r.Reason.Label(a.lang)), oneLine(r.Excerpt))
	}
	t.print()
	if e.MoreRelated > 0 {
		fmt.Println(" ", a.lang.T("And %d more.", e.MoreRelated))
	}
}

func (a *app) printAftermath(e memory.Erasure) {
	if !e.Empty() {
		fmt.Println(a.lang.T("Erased."))
	}
	if e.Shared {
		fmt.Println(a.lang.T("The next sync erases it on your other machines, but the remote's git history keeps what was once pushed."))
	}
	if len(e.Backups) > 0 {
		fmt.Println(a.lang.T("These backups still hold it. Make a new one with `jiyi backup`, then delete them:"))
		printIndented(strings.Join(e.Backups, "\n"))
	}
	fmt.Println(a.lang.T("If it was said in a session, your agent's own transcript still has it. If it is a secret, replace it."))
}
