package memory

// Agent names a coding agent, as on the command line.
type Agent string

// The agents that jiyi works with.
const (
	ClaudeCode Agent = "claude"
	Codex      Agent = "codex"
	Gemini     Agent = "gemini"
	OpenCode   Agent = "opencode"
)

var agents = map[Agent]struct{ title, resume string }{
	ClaudeCode: {"Claude Code", "claude --resume"},
	Codex:      {"Codex CLI", "codex resume"},
	Gemini:     {"Gemini CLI", "gemini --resume"},
	OpenCode:   {"OpenCode", "opencode --session"},
}

// Title is the agent's name for people.
func (a Agent) Title() string {
	if known, ok := agents[a]; ok {
		return known.title
	}
	return string(a)
}

// ResumeCommand is the agent's command that resumes a session, up to the session's id.
func (a Agent) ResumeCommand() string { return agents[a].resume }

// Agents lists the agents.
func Agents() []Agent { return []Agent{ClaudeCode, Codex, Gemini, OpenCode} }
