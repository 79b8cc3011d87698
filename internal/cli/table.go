package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"jiyi/core/memory"
)

// table lines cells up by their width on screen, where Chinese takes two columns.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// print writes the rows. In a terminal, one that would wrap is cut short.
func (t table) print() {
	const gap = 2
	widths := map[int]int{}
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	screen, _, err := term.GetSize(int(os.Stdout.Fd()))
	for _, row := range t {
		var padded strings.Builder
		for i, cell := range row {
			padded.WriteString(cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+gap))
		}
		line := strings.TrimRight(padded.String(), " ")
		if err == nil && screen > 0 {
			line = ansi.Truncate(line, screen, "…")
		}
		fmt.Println(line)
	}
}

// memoryCells is a memory as a row: id, date, kind and title.
func (a *app) memoryCells(m memory.Memory) []string {
	title := oneLine(m.Title)
	if m.Project == memory.Global {
		title = faint("["+a.lang.T("global")+"] ") + title
	}
	if m.Pinned {
		title = "★ " + title
	}
	return []string{accent(memory.ShortID(m.ID)), faint(day(m.Updated)), m.Kind.Label(a.lang), title}
}

func (a *app) printMemories(memories []memory.Memory) {
	var t table
	for _, m := range memories {
		t.add(a.memoryCells(m)...)
	}
	t.print()
}
