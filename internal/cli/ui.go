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
			return a.openDashboard(link, noOpen)
		},
	}
	a.noOpenFlag(cmd, &noOpen)
	return cmd
}

func (a *app) noOpenFlag(cmd *cobra.Command, noOpen *bool) {
	cmd.Flags().BoolVar(noOpen, "no-open", false, a.lang.T("only print the address"))
}

// openDashboard prints a sign-in link as the last line, and opens it.
func (a *app) openDashboard(link api.Link, noOpen bool) error {
	err := report(a, link, func(api.Link) {
		fmt.Fprintln(os.Stderr, faint(a.lang.T("This address signs a browser in, for the next 15 minutes:")))
		fmt.Println(link.URL)
	})
	if err != nil || noOpen {
		return err
	}
	// Some openers last as long as the browser does, and without one the printed
	// address has to do.
	browser.Stdout, browser.Stderr = nil, nil
	opened := make(chan error, 1)
	go func() { opened <- browser.OpenURL(link.URL) }()
	select {
	case <-opened:
	case <-time.After(2 * time.Second):
	}
	return nil
}
