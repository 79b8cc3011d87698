package e2e

import (
	"fmt"
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestTheTimelineShowsTheWorkOfARangeOfDays(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	var notes []memory.Memory
	for days := 1; days <= 35; days++ {
		notes = append(notes, memory.Memory{Body: fmt.Sprintf("A note from %d days ago", days), Created: daysAgo(days)})
	}
	m.importMemories(notes...)
	s := m.newSession()
	s.turn("We decided to use zod instead of yup, because it infers types.", "I replaced yup with zod in the forms.")

	tab := m.dashboard("/timeline")
	tab.see(".work-day:first-child:has-text('Today'):has-text('Claude Code') .memory-line", "zod")
	tab.miss(".work-day", "from 14 days")
	tab.click("Earlier days")
	tab.see(".work-day:first-child", "from 14 days")

	setRange := func(first, last int) {
		t.Helper()
		tab.mouseClick(tab.find("summary.filter"), 1)
		tab.fill("from", daysAgo(first).Format(time.DateOnly))
		tab.fill("to", daysAgo(last).Format(time.DateOnly))
		tab.click("Apply dates")
	}
	setRange(3, 2)
	tab.see(".work-day:first-child", "from 2 days")
	tab.see(".work-day:last-child", "from 3 days")
	tab.audit()

	tab.click("Memories")
	tab.see(".memory-row", "zod")
	setRange(3, 2)
	tab.see(".list-foot", "2 memories")
	setRange(2, 5)
	tab.see(".toast.danger", "ends before it starts")
}
