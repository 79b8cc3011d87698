package cli

import (
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"jiyi/internal/api"
	"jiyi/internal/atomicfile"
	"jiyi/internal/config"
)

func (a *app) uiCommand() *cobra.Command {
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "ui",
		Short: a.lang.T("Open the dashboard in your browser"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, err := a.folder()
			if err != nil {
				return err
			}
			link, err := api.SignIn.Call(cmd.Context(), a.client, api.Project{Project: folder})
			if err != nil {
				return err
			}
			if err := report(a, link, a.printLink); err != nil || noOpen {
				return err
			}
			openInBrowser(a.client.Home, link)
			return nil
		},
	}
	a.noOpenFlag(cmd, &noOpen)
	return cmd
}

func (a *app) noOpenFlag(cmd *cobra.Command, noOpen *bool) {
	cmd.Flags().BoolVar(noOpen, "no-open", false, a.lang.T("only print the address"))
}

func (a *app) printLink(link api.Link) {
	fmt.Fprintln(os.Stderr, faint(a.lang.T("If no browser opens, paste this address into one. It signs in for the next 15 minutes:")))
	fmt.Println(link.URL)
}

// openInBrowser opens a private file that leads to the link, because other accounts can
// read a program's arguments. It neither waits long nor fails: some openers last as
// long as the browser does, and without one the user has the printed address.
func openInBrowser(home config.Home, link api.Link) {
	const page = `<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0; url=%[1]s"><title>jiyi</title><a href="%[1]s">jiyi</a>`
	path := home.Path("sign-in.html")
	if atomicfile.Write(path, fmt.Appendf(nil, page, html.EscapeString(link.URL)), 0o600) != nil {
		return
	}
	browser.Stdout, browser.Stderr = nil, nil
	opened := make(chan error, 1)
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	go func() { opened <- browser.OpenURL(file.String()) }()
	select {
	case <-opened:
	case <-time.After(2 * time.Second):
	}
}
