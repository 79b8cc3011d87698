package e2e

import (
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func TestWhatIsErasedIsInNoLiveFileAndTheBackupsAreNamed(t *testing.T) {
	t.Parallel()
	const secret = "Zyxquorbel" // a word that no rule takes for a credential
	const said = "We decided to buy " + secret + " instead of building, because it is cheaper."
	for name, erase := range map[string]func(*session) string{
		"purge":    func(s *session) string { return s.run("forget", "--purge", s.theOne(memory.Decision).ID, "--yes") },
		"matching": func(s *session) string { return s.pipe(strings.ToLower(secret)+"\n", "forget", "--matching", "--yes") },
		"session":  func(s *session) string { return s.run("forget", "--session", s.id, "--yes") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			m.run("add", "Releases are signed.")
			before := ask[memory.Backup](m, "backup").Path

			// The word gets into a draft, a model's memory, progress, a title, both logs and the index.
			m.withOpenAI().Always(testkit.Turn{Text: strings.NewReplacer(queueBody, secret+" was bought, as that is cheaper.", "写 consumer", "call "+secret).Replace(queueAnswer)})
			s := m.newSession()
			s.start()
			s.prompt(said)
			s.turn(said, "Done:\n- Drafted the offer for "+secret+".")
			m.run("config", "set", "distill.provider", "rules")
			m.run("config", "set", "recall.strictness", "0")
			wantIn(t, m.newSession().start(), secret)
			wantIn(t, m.run("search", "--sources", secret), secret)
			m.run("tidy")
			m.run("flush")
			holding := ask[memory.Backup](m, "backup").Path

			told := erase(s)
			wantIn(t, told, "Erased", holding)
			wantNotIn(t, told, before)
			wantOnlyInBackups := func() {
				t.Helper()
				holders := m.filesHolding(secret[:7])
				if !slices.Contains(holders, holding) || slices.ContainsFunc(holders, func(path string) bool { return !strings.Contains(told, path) }) {
					t.Errorf("it is in %q, and the user was told:\n%s", holders, told)
				}
			}
			wantOnlyInBackups()

			// Reading the transcript again, which still has it, brings nothing back.
			m.run("stop")
			s.hook("SessionEnd")
			m.run("import", "--from", "transcripts", "--yes")
			m.run("flush")
			wantOnlyInBackups()
			wantIn(t, m.run("search", "signed"), "Releases are signed")
		})
	}
}

func TestErasingAMemoryErasesTheTitleThatItsPromptGave(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("config", "set", "backup.auto", "false")
	m.newSession().turn("we decided to bank with Marmalade Trust instead of Acme, because the fees are lower", "OK.")
	m.run("forget", "--purge", m.theOne(memory.Decision).ID, "--yes")
	if holders := m.filesHolding("Marmalade"); len(holders) > 0 {
		t.Errorf("it is in %q", holders)
	}
}

func TestErasingReachesHistoryAndTheLogsOfTidyingAndInjection(t *testing.T) {
	t.Parallel()
	const secret = "Zyxquorbel"
	m := newMachine(t)
	m.run("config", "set", "backup.auto", "false")
	m.run("config", "set", "recall.strictness", "0")
	edited := ask[memory.Memory](m, "add", "The vendor is "+secret+".")
	m.run("flush")
	wantIn(t, m.newSession().prompt("The vendor is "+secret+"."), secret)
	m.run("edit", edited.ID, "The vendor is undecided.")
	m.newSession().turn("We decided to use "+secret+" for billing.", "OK.")
	m.newSession().turn("We replaced "+secret+" with Stripe.", "OK.")
	wantIn(t, m.run("tidy", "log"), secret)

	m.pipe(secret, "forget", "--matching", "--yes")
	wantIn(t, m.run("tidy", "log"), "(erased)")
	wantIn(t, m.run("show", edited.ID), "undecided")
	if holders := m.filesHolding(secret); len(holders) > 0 {
		t.Errorf("it is in %q", holders)
	}
}

func TestAForgottenSessionThatGoesOnLeavesNothing(t *testing.T) {
	t.Parallel()
	const secret = "Zyxquorbel"
	m := newMachine(t)
	s := m.newSession()
	s.turn("hello", "Hello.")
	m.run("forget", "--session", s.id, "--yes")
	s.prompt("We decided to buy " + secret)
	s.turn("We decided to buy "+secret, "OK.")
	if holders := m.filesHolding(secret); len(holders) > 0 {
		t.Errorf("it is in %q", holders)
	}
}
