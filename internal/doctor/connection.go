package doctor

import (
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// Mismatch is how the claude distiller's connection differs from that of a Claude
// Code in this shell. The server does not take such variables from any shell.
type Mismatch struct {
	Variables        []string // none, if the two are alike
	OtherEndpoint    bool
	Agent, Distiller string // the two endpoints, for people
}

// CompareConnections returns the mismatch for a data folder.
func CompareConnections(home config.Home) Mismatch {
	saved, _ := claudecode.LoadConnection(home.ClaudeEnvFile()) // the server's check reports a broken file
	agent, distiller := claudecode.AgentConnection(), saved.WithUserSettings()
	return Mismatch{
		Variables: agent.Differences(distiller), OtherEndpoint: agent.EndpointID() != distiller.EndpointID(),
		Agent: agent.Endpoint(), Distiller: distiller.Endpoint(),
	}
}

// Describe names the variables, never their values.
func (m Mismatch) Describe(lang i18n.Lang) string {
	text := lang.T("Claude Code in this shell and jiyi's calls to it differ in %s.", strings.Join(m.Variables, ", "))
	if m.Agent != m.Distiller {
		text += " " + lang.T("Your sessions go to %s, and jiyi's calls would go to %s.", m.Agent, m.Distiller)
	}
	return text
}

// checkConnection speaks only of a mismatch.
func checkConnection(lang i18n.Lang, home config.Home) []memory.Check {
	if settings, _ := config.Open(home).Load(); settings.Distill.Provider != "claude" { // checkConfig reports the error
		return nil
	}
	check, mismatch := memory.Check{ID: "claude_environment", Name: lang.T("Environment")}, CompareConnections(home)
	remedy := lang.T("Run `jiyi init --copy-env` in this shell.")
	switch {
	case mismatch.OtherEndpoint:
		return []memory.Check{check.Fail(mismatch.Describe(lang), remedy)}
	case len(mismatch.Variables) > 0:
		return []memory.Check{check.Warn(mismatch.Describe(lang), remedy)}
	}
	return nil
}
