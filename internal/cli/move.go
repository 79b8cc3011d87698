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

func (a *app) moveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move [OLD NEW]",
		Short: a.lang.T("Record that project folders have moved (without arguments: search for them)"),
		Example: `  jiyi move /Users/me/code ~/src --dry-run
  jiyi move 'C:\Users\me' ~
  jiyi move --link shop ~/src/shop
  jiyi move --undo`,
	}
	flags := cmd.Flags()
	dryRun := flags.Bool("dry-run", false, a.lang.T("only show what would change"))
	link := flags.String("link", "", a.lang.T("link this `project` (a name, an id or a folder) to the folder given as the argument"))
	undo := flags.Bool("undo", false, a.lang.T("undo the latest move, or the one whose id is given"))
	history := flags.Bool("history", false, a.lang.T("list the moves that were made"))
	cmd.MarkFlagsMutuallyExclusive("link", "undo", "history")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "undo")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, plain := cmd.Context(), *link == "" && !*undo && !*history
		switch {
		case *undo && len(args) <= 1:
			return a.undoMove(ctx, strings.Join(args, ""))
		case *history && len(args) == 0:
			return a.listMoves(ctx)
		case *link != "" && len(args) == 1:
			return a.move(ctx, memory.MoveRequest{Links: []memory.Link{{Project: projectName(*link), Folder: wholePath(args[0])}}, Preview: *dryRun})
		case plain && len(args) == 2 && args[0] != "" && args[1] != "":
			return a.move(ctx, memory.MoveRequest{Rule: memory.PathRule{From: wholePath(args[0]), To: wholePath(args[1])}, Preview: *dryRun})
		case plain && len(args) == 0:
			return a.findStrays(ctx, isTerminal(os.Stdin) && !a.yes && !a.json && !*dryRun)
		}
		return usageError(cmd)
	}
	return cmd
}

// wholePath is absolute for a path that may be one from Windows.
func wholePath(path string) string {
	if strings.HasPrefix(path, `\\`) || len(path) >= 2 && path[1] == ':' {
		return path
	}
	whole, _ := absolute(path) // the server refuses what is not absolute
	return whole
}

// projectName passes a name or an id on as it is, and a folder as a whole path.
func projectName(name string) string {
	if strings.ContainsAny(name, `/\`) && strings.ContainsAny(name[:1], `./\~`) {
		return wholePath(name)
	}
	return name
}

// move shows what a request changes and, unless it is a preview, makes it. Only
// mixing two projects' memories needs an answer.
func (a *app) move(ctx context.Context, request memory.MoveRequest) error {
	dryRun := request.Preview
	request.Preview = true
	move, err := api.Move.Call(ctx, a.client, request)
	if err != nil {
		return err
	}
	if dryRun || len(move.Projects) == 0 {
		return report(a, move, func(memory.Move) {
			a.printMove(move)
			fmt.Println(a.lang.T("Nothing was changed."))
		})
	}
	if !a.json {
		a.printMove(move)
	}
	if request.Preview, request.Merge = false, move.MergesMemories(); request.Merge {
		if err := a.confirm(a.lang.T("The destination already has a project. Merge the two?")); err != nil {
			return err
		}
	}
	if move, err = api.Move.Call(ctx, a.client, request); err != nil {
		return err
	}
	return report(a, move, func(memory.Move) {
		fmt.Println(a.lang.N(len(move.Projects), "Moved %d project. `jiyi move --undo` undoes it.", "Moved %d projects. `jiyi move --undo` undoes it."))
	})
}

func (a *app) printMove(move memory.Move) {
	for _, p := range move.Projects {
		fmt.Println(bold(oneLine(p.Name)), faint(a.lang.N(p.Memories, "%d memory", "%d memories")))
		for _, folder := range p.Folders {
			line := strings.TrimSpace(folder.From + " → " + folder.To)
			if folder.Missing {
				line += " (" + a.lang.T("not there yet") + ")"
			}
			printIndented(line)
		}
		if p.Into != nil {
			printIndented(a.lang.T("merges into %s, which has %s", p.Into.Name, a.lang.N(p.Into.Memories, "%d memory", "%d memories")))
		}
		for _, warning := range p.Warnings(a.lang) {
			printIndented(warning)
		}
	}
}

func (a *app) undoMove(ctx context.Context, id string) error {
	move, err := api.UndoMove.Call(ctx, a.client, api.ID{ID: id})
	if err != nil {
		return err
	}
	return report(a, move, func(memory.Move) {
		fmt.Println(a.lang.T("Took back this move:"))
		a.printMove(move)
	})
}

func (a *app) listMoves(ctx context.Context) error {
	moves, err := api.ListMoves.Call(ctx, a.client, api.Nothing{})
	if err != nil {
		return err
	}
	return report(a, moves, func([]memory.Move) {
		if len(moves) == 0 {
			fmt.Println(a.lang.T("No project has been moved."))
		}
		for _, move := range moves {
			fmt.Println(accent(memory.ShortID(move.ID)), minute(move.Created), faint(move.Label(a.lang)))
			a.printMove(move)
		}
	})
}
