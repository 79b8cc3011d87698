package cli

import (
	"context"
	"fmt"

	"jiyi/core/memory"
	"jiyi/internal/agent/adapters"
)

// offerHistory offers to import the agents' past sessions and then, with a model
// that works, to distill the sessions that it has not seen.
func (a *app) offerHistory(ctx context.Context, modelWorks bool) error {
	request := memory.Import{From: memory.FromTranscripts, History: &memory.History{Paths: adapters.HistoryPaths()}, Preview: true, Distill: modelWorks}
	if len(request.History.Paths) == 0 {
		return nil
	}
	imported, err := a.callImport(ctx, request)
	if err != nil {
		return err
	}
	if imported.Added > 0 {
		fmt.Println()
		a.printImport(request, imported)
		if !a.agree(a.lang.T("Some agents delete transcripts after about 30 days. Import these past sessions now?")) {
			return nil
		}
		request.Preview = false
		if imported, err = a.callImport(ctx, request); err != nil {
			return err
		}
		if err := a.reportImport(request, imported); err != nil {
			return err
		}
	}
	if len(imported.Sessions) == 0 {
		return nil
	}
	estimate, err := a.estimateDistilling(ctx, imported.Sessions)
	if err != nil || estimate.Calls == 0 || !a.agree(a.lang.T("Have the model distill these past sessions?")) {
		return err
	}
	return a.startDistilling(ctx, imported.Sessions)
}
