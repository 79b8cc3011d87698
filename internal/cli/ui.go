package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"jiyi/internal/api"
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
			openInBrowser(link)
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
	fmt.Fprintln(os.Stderr, faint(a.lang.T("This address signs a browser in, for the next 15 minutes:")))
	fmt.Println(link.URL)
}

// openInBrowser neither waits long nor fails: some openers last as long as the
// browser does, and without one the printed address has to do.
func openInBrowser(link api.Link) {
	browser.Stdout, browser.Stderr = nil, nil
	opened := make(chan error, 1)
	go func() { opened <- browser.OpenURL(link.URL) }()
	select {
	case <-opened:
	case <-time.After(2 * time.Second):
	}
}
