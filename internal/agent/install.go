package agent

// Installer connects jiyi to an agent, in the user's settings for that agent.
type Installer interface {
	// Install adds the program's hooks and MCP server, in place of any other jiyi's.
	// It keeps the user's own entries, and changes nothing if a file cannot be read.
	Install(Program) error

	// Uninstall removes exactly what Install added.
	Uninstall(Program) error

	// Check reads what is installed, as it applies to a session in folder.
	Check(p Program, folder string) (Installation, error)
}

// Program is how an agent runs jiyi.
type Program struct {
	Binary string
	Env    map[string]string
}

// Installation is what an agent's settings have of jiyi.
type Installation struct {
	HooksFile     string
	Hooks         []Program // one for each event that has a hook
	MissingEvents []string
	Server        Program // the MCP server; blank if there is none
	Blockers      []Blocker
}

// Blocker is a reason why an agent does not run hooks that are installed, with what
// the user can do about it. Both are i18n messages.
type Blocker struct {
	Problem, Remedy error
}
