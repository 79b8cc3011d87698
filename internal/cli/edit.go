package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) editCommand() *cobra.Command {
	var given memory.Memory
	cmd := &cobra.Command{
		Use:               "edit ID [TEXT]",
		Short:             a.lang.T("Change a memory: in your editor, or to the text and flags given"),
		Args:              takes(cobra.MinimumNArgs(1)),
		ValidArgsFunction: a.completeIDs(""),
		RunE: func(cmd *cobra.Command, args []string) error {
			update, err := updateFrom(cmd, args[1:], given)
			if err != nil {
				return err
			}
			if update.Rewrites() {
				return a.edit(cmd.Context(), args[0], update)
			}
			return a.editInEditor(cmd.Context(), args[0])
		},
	}
	a.contentFlags(cmd, &given)
	cmd.Flags().StringVar(&given.Body, "body", "", a.lang.T("its new text; - reads it from standard input"))
	return cmd
}

// updateFrom returns the change that the command line spells out.
func updateFrom(cmd *cobra.Command, text []string, given memory.Memory) (memory.Update, error) {
	var u memory.Update
	changed := cmd.Flags().Changed
	if changed("title") {
		u.Title = &given.Title
	}
	if changed("kind") {
		u.Kind = &given.Kind
	}
	if changed("keywords") {
		u.Keywords = &given.Keywords
	}
	if changed("files") {
		u.Files = &given.Files
	}
	if changed("body") {
		text = []string{given.Body}
	}
	if len(text) == 0 {
		return u, nil
	}
	body, err := textOf(text)
	u.Body = &body
	return u, err
}

func (a *app) edit(ctx context.Context, id string, update memory.Update) error {
	before, err := api.ShowMemory.Call(ctx, a.client, api.ID{ID: id})
	if err != nil {
		return err
	}
	edited, err := api.UpdateMemories.Call(ctx, a.client, api.Update{IDs: []string{id}, Update: update})
	if err != nil {
		return err
	}
	if update.Title == nil && before.HasOwnTitle() && edited[0].Title != before.Title {
		fmt.Fprintln(os.Stderr, a.lang.T("The title “%s” no longer fits the text, so the first line replaces it. Set another with --title.", oneLine(before.Title)))
	}
	return report(a, edited[0], func(memory.Memory) { a.printMemories(edited) })
}

// editInEditor keeps the draft when the edit is refused, so that nothing typed is lost.
func (a *app) editInEditor(ctx context.Context, id string) error {
	editor, err := findEditor()
	if err != nil {
		return err
	}
	m, err := api.ShowMemory.Call(ctx, a.client, api.ID{ID: id})
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp("", "jiyi-*.md")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(draft, m.Body)
	if err := cmp.Or(err, draft.Close()); err != nil {
		return err
	}

	body, err := runEditor(editor, draft.Name())
	if err == nil {
		err = a.edit(ctx, m.ID, memory.Update{Body: &body, Version: m.Version})
	}
	if err != nil {
		return memory.Errorf(memory.CodeOf(err), "%w Your text is in %s.", err, draft.Name())
	}
	return os.Remove(draft.Name())
}

func findEditor() ([]string, error) {
	editor, err := shellquote.Split(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	switch {
	case err == nil && len(editor) > 0:
		return editor, nil
	case err != nil || !isTerminal(os.Stdin):
		return nil, memory.Errorf(memory.Invalid, "There is no editor to open. Set EDITOR, or give the new text after the id.")
	case runtime.GOOS == "windows":
		return []string{"notepad"}, nil
	}
	return []string{"vi"}, nil
}

func runEditor(editor []string, path string) (string, error) {
	cmd := exec.Command(editor[0], append(editor[1:], path)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return "", memory.Errorf(memory.Unavailable, "The editor failed (%w).", err)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return readText(file)
}
