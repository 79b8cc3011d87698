package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) captureCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "capture [TRANSCRIPT]",
		Short: a.lang.T("Capture the project's pending sessions, or one transcript, now"),
		Args:  takes(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			request, err := a.transcriptOf(args)
			if err != nil {
				return err
			}
			captured, err := api.Capture.Call(cmd.Context(), a.client, request)
			if err != nil {
				return err
			}
			return cmp.Or(report(a, captured, a.printCaptured), captureError(captured))
		},
	}
}

// transcriptOf leaves a transcript in its own project, unless --project names another.
func (a *app) transcriptOf(args []string) (request api.Transcript, err error) {
	if len(args) > 0 {
		if request.Path, err = absolute(args[0]); err != nil || a.project == "" {
			return request, err
		}
	}
	request.Project, err = a.folder()
	return request, err
}

func (a *app) printCaptured(r memory.CaptureReport) {
	if r.Sessions == 0 {
		fmt.Println(a.lang.T("No session has anything left to read."))
	} else {
		fmt.Println(a.lang.T("Sessions read: %d. New exchanges: %d. Memories added: %d, updated: %d.", r.Sessions, r.Exchanges, r.Added, r.Updated))
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		fmt.Println(faint(a.lang.T("Skipped %s.", reason.Describe(a.lang, r.Skipped[reason]))))
	}
	for _, failure := range r.Failed {
		fmt.Println(a.lang.T("Session %s failed: %s", oneLine(failure.Session), oneLine(failure.Error)))
	}
}

func captureError(r memory.CaptureReport) error {
	if len(r.Failed) > 0 {
		return memory.Errorf(memory.Unavailable, "Some sessions could not be captured. Fix the cause, and run `jiyi flush`.")
	}
	return nil
}
