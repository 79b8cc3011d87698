// Package agent is what jiyi needs to know of a coding agent, in a form that is
// the same for all of them. Each agent has an Adapter in a package below this
// one, and package adapters lists them.
package agent

import "jiyi/core/memory"

// Adapter connects jiyi to one agent. It holds no state, and finds the agent's
// folders in the environment at each call.
type Adapter interface {
	Name() memory.Agent
	Hooks
	Transcripts
	Installer
	InstructionFiles
}
