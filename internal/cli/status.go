package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) statusCommand() *cobra.Command {
	var request api.ProjectSession
	cmd := &cobra.Command{
		Use:   "status",
		Short: a.lang.T("Print one line for a status bar"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if request.Project, err = a.folder(); err != nil {
				return err
			}
			if !cmd.Flags().Changed("session") {
				request.Session = os.Getenv("CLAUDE_CODE_SESSION_ID")
			}
			// A status bar asks often, and must neither wait nor keep a server running.
			ctx, cancel := context.WithTimeout(cmd.Context(), time.Second)
			defer cancel()
			status, err := api.Status.Call(ctx, api.Client{Home: a.home, NoStart: true}, request)
			if memory.CodeOf(err) == memory.Unavailable && !a.json {
				fmt.Println(a.lang.T("jiyi: not running"))
				return nil
			} else if err != nil {
				return err
			}
			return report(a, status, a.printStatus)
		},
	}
	cmd.Flags().StringVar(&request.Session, "session", "", a.lang.T("the session's `id` (default: the agent's, or else the latest)"))
	return cmd
}

func (a *app) printStatus(s memory.Status) {
	parts := []string{a.lang.N(s.Memories, "%d memory", "%d memories"), a.lang.T("%d given", s.Given)}
	if s.CaptureOff {
		parts = append(parts, a.lang.T("capture off"))
	}
	if s.CaptureStuck {
		parts = append(parts, a.lang.T("capture is failing"))
	}
	fmt.Println("jiyi:", strings.Join(parts, " · "))
}
