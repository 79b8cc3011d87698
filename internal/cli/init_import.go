package cli

import (
	"context"
	"fmt"

	"jiyi/core/memory"
	"jiyi/internal/claudecode"
)

// offerImport shows what Claude Code's transcripts would add, if anything, and
// imports them if the user agrees.
func (a *app) offerImport(ctx context.Context) error {
	request := memory.Import{From: memory.FromTranscripts, Path: claudecode.ConfigDir(), Preview: true}
	preview, err := a.callImport(ctx, request)
	if err != nil || preview.Added == 0 {
		return err
	}
	fmt.Println()
	a.printImport(request, preview)
	if !a.agree(a.lang.T("Claude Code deletes transcripts after about 30 days. Import these past sessions now?")) {
		return nil
	}
	request.Preview = false
	imported, err := a.callImport(ctx, request)
	if err != nil {
		return err
	}
	return a.reportImport(request, imported)
}
