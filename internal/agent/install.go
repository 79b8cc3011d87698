package agent

import "os/exec"

// Installer connects jiyi to an agent, in the user's settings for that agent.
type Installer interface {
	// Present reports whether the agent seems to be on this machine.
	Present() bool

	// Install adds the program's hooks and MCP server, in place of any other jiyi's.
	// It keeps the user's own entries, and changes nothing if a file cannot be read.
	Install(Program) error

	// Uninstall removes exactly what Install added.
	Uninstall(Program) error

	// Check reads what is installed, as it applies to a session in folder, which may be "".
	Check(p Program, folder string) (Installation, error)
}

// Installation is what an agent's settings have of jiyi.
type Installation struct {
	HooksFile      string
	Hooks          []Program // one for each event that has a hook
	MissingEvents  []string
	MissingMidTurn []string // events that only recall in the middle of a turn needs
	Server         Program  // the MCP server; blank if there is none
	Blockers       []Blocker
}

// Blocker is a reason why an agent does not run hooks that are installed, with what
// the user can do about it. Both are i18n messages.
type Blocker struct {
	Problem, Remedy error
}

// Present reports whether a command is on the PATH, or a file that it keeps exists.
func Present(command, file string) bool {
	_, err := exec.LookPath(command)
	return err == nil || FirstExisting(file) != ""
}
