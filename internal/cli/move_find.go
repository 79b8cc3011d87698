package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

// findStrays lists the projects without a folder and where they may be. If it
// may ask, it goes on to link them.
func (a *app) findStrays(ctx context.Context, ask bool) error {
	strays, err := api.ListOrphans.Call(ctx, a.client, api.Nothing{})
	if err != nil {
		return err
	}
	if !ask || len(strays.Projects) == 0 {
		return report(a, strays, a.printStrays)
	}
	a.printStrayCount(strays)
	var request memory.MoveRequest
	for _, stray := range strays.Projects {
		a.printStray(stray)
		answer, err := a.ask(a.lang.T("Where is it now? Type a number or a folder, or nothing to skip it:"), "")
		if err != nil {
			return err
		}
		if folder := chosenFolder(stray, answer); folder != "" {
			request.Links = append(request.Links, memory.Link{Project: stray.ID, Folder: folder})
		}
	}
	if len(request.Links) == 0 {
		fmt.Println(a.lang.T("No project was linked."))
		return nil
	}
	return a.move(ctx, request)
}

func chosenFolder(stray memory.OrphanProject, answer string) string {
	answer = strings.Trim(strings.TrimSpace(answer), `"'`) // a folder dragged into a terminal is quoted
	if n, err := strconv.Atoi(answer); err == nil && n >= 1 && n <= len(stray.Leads) {
		return stray.Leads[n-1].Folder
	}
	if answer == "" {
		return ""
	}
	return wholePath(answer)
}

func (a *app) printStrays(strays memory.Orphans) {
	if len(strays.Projects) == 0 {
		fmt.Println(a.lang.T("Every project has its folder."))
		return
	}
	a.printStrayCount(strays)
	for _, stray := range strays.Projects {
		a.printStray(stray)
	}
	fmt.Println(a.lang.T("Link them with `jiyi move OLD NEW` or `jiyi move --link PROJECT FOLDER`, or in the dashboard (`jiyi ui`)."))
}

func (a *app) printStrayCount(strays memory.Orphans) {
	fmt.Println(a.lang.N(len(strays.Projects), "%d project has no folder on this machine", "%d projects have no folder on this machine"))
	if rule := strays.Rule; rule.From != "" {
		fmt.Println(printable(a.lang.T("What was in %s seems to be in %s now. `jiyi move OLD NEW` with those two moves all of it.", rule.From, rule.To)))
	}
}

func (a *app) printStray(stray memory.OrphanProject) {
	fmt.Println(bold(oneLine(stray.Name)), faint(a.lang.N(stray.Memories, "%d memory", "%d memories")), oneLine(strings.Join(stray.Folders, ", ")))
	for i, lead := range stray.Leads {
		printIndented(fmt.Sprintf("%d. %s (%s)", i+1, lead.Folder, lead.Likeness.Label(a.lang)))
	}
}
