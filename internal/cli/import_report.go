package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

// showAdvance gives the request a ticket, and in a terminal draws its progress
// until stop is called.
func (a *app) showAdvance(ctx context.Context, request *memory.Import) (stop func()) {
	const interval = 200 * time.Millisecond
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	ticket := memory.NewID()
	request.Ticket = ticket
	ctx, cancel := context.WithCancel(ctx)
	var drawing sync.WaitGroup
	drawing.Go(func() {
		bar := progressbar.NewOptions(100, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetPredictTime(false))
		for ctx.Err() == nil {
			if at, err := api.ImportProgress.Call(ctx, a.client, api.ID{ID: ticket}); err == nil && at.Total > 0 {
				_ = bar.Set64(min(99, 100*at.Done/at.Total)) // the import matters, not its picture
			}
			select {
			case <-ctx.Done():
			case <-time.After(interval):
			}
		}
		_ = bar.Clear()
	})
	return func() {
		cancel()
		drawing.Wait()
	}
}

// reportImport prints what an import did, and fails if something was refused.
func (a *app) reportImport(request memory.Import, imported memory.Imported) error {
	if err := report(a, imported, func(memory.Imported) { a.printImport(request, imported) }); err != nil {
		return err
	}
	for _, o := range imported.Omissions {
		fmt.Fprintf(os.Stderr, "%s: %s\n", oneLine(o.Location(a.lang)), oneLine(o.Reason))
	}
	if more := imported.Unlisted(); more > 0 {
		fmt.Fprintln(os.Stderr, a.lang.T("And %d more.", more))
	}
	if imported.Refused > 0 {
		return memory.Errorf(memory.Invalid, "%d could not be read. Correct those and import again: nothing is added twice.", imported.Refused)
	}
	return nil
}

func (a *app) printImport(request memory.Import, imported memory.Imported) {
	fmt.Println(imported.Summary(request, a.lang))
	var t table
	for _, p := range imported.Projects {
		folder := cmp.Or(oneLine(p.Folder), a.lang.T("(no folder)"))
		if p.Folder == "" && !p.Unlinked {
			folder = ""
		}
		t.add("", bold(oneLine(p.Name)), strconv.Itoa(p.Count), faint(folder))
	}
	t.print()
	if imported.Unlinked() {
		fmt.Println(a.lang.T("Some projects have no folder on this machine. They are kept, and given to sessions once you link them in the path wizard of `jiyi ui`."))
	}
	if len(imported.IgnoredFields) > 0 {
		fmt.Println(a.lang.T("Fields that were ignored: %s.", oneLine(strings.Join(imported.IgnoredFields, ", "))))
	}
}
