package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func TestEveryWriteIsRedacted(t *testing.T) {
	const text = "the password is hunter2"
	s := storetest.Open(t)
	p := storetest.Project(t, s, "app")
	storetest.Memory(t, s, memory.Memory{Project: p.ID, Body: text, Quote: text, Keywords: []string{"hunter2"}})
	check(t, s.SaveSession(memory.Session{ID: "s", Project: p.ID, Title: text, Branch: text}))
	check(t, s.SaveExchange(memory.Exchange{
		ID: "e", Project: p.ID, Session: "s", Prompt: text, Notes: []string{"hunter2"},
		Failures: []memory.Failure{{Call: "login hunter2"}},
	}))
	check(t, s.SaveInjection(memory.Injection{Project: p.ID, Session: "s", Trigger: memory.OnPrompt, Prompt: text}))
	check(t, s.RecordFailure("task", "subject", errors.New(text)))

	found, err := s.Holding("hunter2")
	check(t, err)
	if stored := fmt.Sprint(found); stored != fmt.Sprint(store.Selection{}) {
		t.Errorf("these records hold the password: %s", stored)
	}
	session, err := s.Session("s")
	check(t, err)
	activity, err := s.Activity("task", "subject")
	check(t, err)
	if stored := session.Branch + activity.Error; strings.Count(stored, "[REDACTED]") != 2 {
		t.Errorf("the branch and the error are %q", stored)
	}
}

func TestOnChangeIsCalledOnceAfterACommit(t *testing.T) {
	s := storetest.Open(t)
	calls := 0
	s.OnChange = func() { calls++ }
	p := storetest.Project(t, s, "app")
	saveTwo := func(outcome error) error {
		return s.Transact(func(tx *store.Store) error {
			storetest.Memory(t, tx, memory.Memory{Project: p.ID, Body: "one"})
			storetest.Memory(t, tx, memory.Memory{Project: p.ID, Body: "two"})
			return outcome
		})
	}
	if err := saveTwo(errors.New("rolled back")); err == nil || calls != 0 {
		t.Errorf("a project and a failed transaction (%v) made %d calls", err, calls)
	}
	if check(t, saveTwo(nil)); calls != 1 {
		t.Errorf("a transaction with two memories made %d calls", calls)
	}
}

func TestCaptureOffRefusesWhatComesFromSessions(t *testing.T) {
	s := storetest.Open(t)
	p, err := s.SaveProject(memory.Project{Name: "app", CaptureOff: true})
	check(t, err)
	for by, refused := range map[memory.Origin]bool{
		memory.ByRules: true, memory.ByModel: true, memory.ByClaude: true,
		memory.ByUser: false, memory.ByImport: false, memory.BySync: false,
	} {
		if _, err := s.SaveMemory(memory.Memory{Project: p.ID, Body: "text"}, by); (err != nil) != refused {
			t.Errorf("a memory by %s: %v", by, err)
		}
	}
	if err := s.SaveExchange(memory.Exchange{ID: "e", Project: p.ID}); memory.CodeOf(err) != memory.Conflict {
		t.Errorf("an exchange: %v", err)
	}
}
