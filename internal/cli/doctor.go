package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/daemon"
	"jiyi/internal/doctor"
	"jiyi/internal/queue"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: a.lang.T("Diagnose problems and suggest fixes"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, err := a.folder()
			if err != nil {
				return err
			}
			checks := append(doctor.Local(a.lang, a.home, folder), a.serverChecks(cmd.Context(), folder)...)
			if slices.ContainsFunc(checks, func(c memory.Check) bool { return c.Health == memory.Failing }) {
				err = memory.Errorf(memory.Unavailable, "Some checks failed. Each one says how to fix it.")
			}
			return cmp.Or(report(a, checks, printChecks), err)
		},
	}
}

// serverChecks returns the server's own checks, or why it cannot be asked.
func (a *app) serverChecks(ctx context.Context, folder string) []memory.Check {
	const patience = 10 * time.Second
	server := memory.Check{ID: "server", Name: a.lang.T("Server")}
	connecting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	address, err := daemon.Connect(connecting, a.home)
	if err == nil {
		var checks []memory.Check
		if checks, err = api.Checks.Call(ctx, a.client, api.Project{Project: folder}); err == nil {
			return slices.Insert(checks, 0, server.Pass(fmt.Sprintf("%s, jiyi %s, pid %d", address.URL(""), address.Build.Version, address.PID)))
		}
	}
	jobs, _ := queue.Open(a.home).Pending() // the data folder's check covers one that cannot be read
	waiting := a.lang.N(len(jobs), "%d job waiting", "%d jobs waiting")
	return []memory.Check{server.Fail(a.lang.Error(err),
		a.lang.T("Fix the cause, then run `jiyi flush`. Sessions go on meanwhile, and are captured afterwards (%s).", waiting))}
}

func printChecks(checks []memory.Check) {
	marks := map[memory.Health]string{
		memory.Healthy: color.GreenString("✓"), memory.Warning: color.YellowString("!"), memory.Failing: color.RedString("✗"),
	}
	width := 0
	for _, c := range checks {
		width = max(width, ansi.StringWidth(c.Name))
	}
	for _, c := range checks {
		fmt.Println(marks[c.Health], bold(c.Name)+strings.Repeat(" ", width-ansi.StringWidth(c.Name)+1), oneLine(c.Detail))
		if c.Remedy != "" {
			fmt.Println(strings.Repeat(" ", width+3), accent("→ "+oneLine(c.Remedy)))
		}
	}
}
