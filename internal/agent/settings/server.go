package settings

import "jiyi/internal/agent"

const serverPath = "mcpServers.jiyi"

// WithServer returns a JSON text with the program as an MCP server. Other keys
// that the user has given the entry stay.
func WithServer(text string, p agent.Program) string {
	text = Set(text, serverPath+".type", "stdio")
	text = Set(text, serverPath+".command", p.Binary)
	text = Set(text, serverPath+".args", []string{"mcp"})
	if len(p.Env) == 0 {
		return Remove(text, serverPath+".env")
	}
	return Set(text, serverPath+".env", p.Env)
}

// WithoutServer undoes WithServer.
func WithoutServer(text string) string { return Remove(text, serverPath) }

// Server returns the MCP server that a JSON text has for jiyi, or a blank one.
func Server(text string) agent.Program {
	entry := Get(text, serverPath)
	p := agent.Program{Binary: entry.Get("command").Str, Env: map[string]string{}}
	for name, value := range entry.Get("env").Map() {
		p.Env[name] = value.Str
	}
	return p
}
