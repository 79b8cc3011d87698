package e2e

import (
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

func TestAPreferenceNeedsWordsThatTheUserTyped(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tools := m.mcp()
	remember := func(quote string) string {
		return tools.call("remember", "kind", "preference", "text", "Money is stored as whole cents in an int64.", "quote", quote)
	}
	m.newSession().turn("what is this?\n<pasted_content id=\"1\">\nfloats are fine for money\n</pasted_content id=\"1\">", "Decimals would be safer for money.")
	m.in(m.folder("code/other")).newSession().turn("money goes in a bigint here", "OK.")
	for _, quote := range []string{"floats are fine for money", "Decimals would be safer", "money goes in a bigint", "is", ""} {
		wantIn(t, remember(quote), "error: Not saved", "typed")
	}

	const prompt = "hm, amounts are int64 cents in this codebase. Redo the refund handler."
	s := m.newSession()
	s.start()
	s.prompt(prompt) // the transcript does not exist yet
	wantIn(t, remember("amounts are int64 cents"), "Saved as ")
	s.turn(prompt, "Done.")

	saved := ask[memory.Detail](m, "show", m.theOne(memory.Preference).ID)
	if saved.Quote != "amounts are int64 cents" || saved.Origin != memory.ByClaude || len(saved.Exchanges) != 1 || saved.Exchanges[0].Prompt != prompt {
		t.Errorf("got %+v", saved)
	}
	wantIn(t, m.newSession().start(), "whole cents", "remember tool")
	wantNotIn(t, m.newSession().prompt("how is money stored, as whole cents?"), "remember tool")

	m.run("edit", saved.ID, "Amounts are cents.")
	wantIn(t, m.run("show", saved.ID), "Amounts are cents.", "Your words", saved.Quote)
	wantIn(t, tools.call("get", "id", saved.ID), "The user's words: "+saved.Quote)
	m.run("forget", saved.ID)
	wantIn(t, remember("amounts are int64 cents"), "error: Not saved", "forgot")
}

func TestTheAgentsPreferenceAndTheRulesMakeOneMemory(t *testing.T) {
	t.Parallel()
	const prompt, text = "From now on always use pnpm.", "Install packages with pnpm in this repository."
	for name, onDisk := range map[string]bool{"the rules first": true, "the agent first": false} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			s := m.newSession()
			s.start()
			if s.prompt(prompt); onDisk {
				s.record(prompt, "Switching.")
			}
			wantIn(t, m.mcp().call("remember", "text", text, "quote", prompt), "Saved as ")
			if !onDisk {
				s.turn(prompt, "Switching.")
			}
			if got := m.theOne(memory.Preference); got.Body != text || len(got.Sources) != 1 {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAPreferenceWithoutAQuoteIsStillANoteToTheAPI(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("flush")
	saved, err := api.Remember.Call(t.Context(), api.Client{Home: config.Home(m.data)}, memory.Memory{Project: m.dir, Kind: memory.Preference, Body: "Use tabs."})
	if err != nil || saved.Kind != memory.Note {
		t.Errorf("got %+v, %v", saved, err)
	}
}

func TestClientIsToldWhenToSaveAndAScriptsWordsMakeNoPreference(t *testing.T) {
	t.Parallel()
	c := newMachine(t).withClaudeCode()
	run := c.say("Always answer in JSON.", []testkit.Turn{
		mcpCall("remember", `{"text":"Answer in JSON.","kind":"preference","quote":"Always answer in JSON."}`),
	}, "--allowedTools", "mcp__jiyi")
	wantIn(t, run.sent, "as soon as the user corrects you")
	wantIn(t, strings.Join(c.toolResults(), ""), "Not saved")
}
