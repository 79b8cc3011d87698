package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show ID",
		Short:             a.lang.T("Show a memory, where it came from, and when it was given"),
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: a.completeIDs(""),
		RunE: func(cmd *cobra.Command, args []string) error {
			detail, err := api.ShowMemory.Call(cmd.Context(), a.client, api.ID{ID: args[0]})
			if err != nil {
				return err
			}
			return report(a, detail, a.printDetail)
		},
	}
}

func (a *app) printDetail(d memory.Detail) {
	if d.Text() != d.Body {
		fmt.Println(bold(oneLine(d.Title)))
	}
	fmt.Print(printable(d.Body), "\n\n")
	a.printFacts(d)
	for _, f := range d.Ratings {
		fmt.Println(a.lang.T("Marked as: %s", f.Rating.Label(a.lang)), faint(minute(f.Created)))
	}

	for _, e := range d.Exchanges {
		fmt.Println()
		a.printExchange(e)
	}
	if len(d.Replaced) > 0 {
		fmt.Println("\n" + bold(a.lang.T("It took the place of")))
		a.printMemories(d.Replaced)
	}
	if len(d.Versions) > 1 {
		fmt.Println("\n" + bold(a.lang.T("Versions")))
		var t table
		for _, v := range d.Versions {
			t.add("", faint(minute(v.Created)), v.By.Label(a.lang), v.Memory.State.Label(a.lang), oneLine(v.Memory.Title))
		}
		t.print()
	}
	if len(d.Injections) > 0 {
		fmt.Println("\n" + bold(a.lang.T("Given to your agent")))
		var t table
		for _, i := range d.Injections {
			t.add("", faint(minute(i.Created)), i.Trigger.Label(a.lang), oneLine(memory.TitleOf(i.Prompt)))
		}
		t.print()
	}
}

func (a *app) printFacts(m memory.Detail) {
	state := m.State.Label(a.lang)
	if m.Pinned {
		state += " ★"
	}
	sessions := ""
	if m.SessionCount > 1 {
		sessions = a.lang.N(m.SessionCount, "%d session", "%d sessions")
	}
	var t table
	for _, fact := range [][2]string{
		{"ID", m.ID},
		{a.lang.T("Project"), m.ProjectName},
		{a.lang.T("Agent"), m.Agent.Title()},
		{a.lang.T("Kind"), m.Kind.Label(a.lang)},
		{a.lang.T("State"), state},
		{a.lang.T("Your words"), m.Quote},
		{a.lang.T("Fix status"), m.FixStatus.Label(a.lang)},
		{a.lang.T("Came up in"), sessions},
		{a.lang.T("Superseded by"), memory.ShortID(m.SupersededBy)},
		{a.lang.T("Written by"), m.Origin.Label(a.lang) + " " + m.Author},
		{a.lang.T("Created"), minute(m.Created)},
		{a.lang.T("Updated"), minute(m.Updated)},
		{a.lang.T("Keywords"), strings.Join(m.Keywords, ", ")},
		{a.lang.T("Files"), strings.Join(m.Files, ", ")},
	} {
		if fact[1] != "" {
			t.add(faint(fact[0]), oneLine(fact[1]))
		}
	}
	t.print()
}

func (a *app) printExchange(e memory.Exchange) {
	fmt.Println(bold(a.lang.T("From session %s, %s", oneLine(memory.ShortID(e.Session)), minute(e.Created))))
	if e.Rejected != "" {
		printIndented(a.lang.T("You refused: %s", e.Rejected))
	}
	printIndented("> " + strings.ReplaceAll(e.Prompt, "\n", "\n> "))
	for _, f := range e.Failures {
		printIndented(a.lang.T("Failed: %s", f.Summary()) + "\n  " + f.Error)
		if f.Worked != "" {
			printIndented(a.lang.T("Then worked: %s", f.Worked))
		}
	}
	printIndented(e.Answer)
}
