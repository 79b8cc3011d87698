package llm

import (
	"context"
	"slices"

	"jiyi/core/memory"
)

// agentClient is a Client that calls through the user's coding agent. The user
// chose the agent and no address, so a conversation may go only where the agent
// has already sent it.
type agentClient interface {
	agent() memory.Agent

	// endpointID identifies where its calls go or, for a folder, where those of an
	// agent that is started there would.
	endpointID(folder string) string
}

type sessionKey struct{}

// WithSession marks the calls made with the context as showing a session to the model.
func WithSession(ctx context.Context, session string) context.Context {
	return context.WithValue(ctx, sessionKey{}, session)
}

// checkEndpoint returns OtherEndpoint if the client would send a session, or a
// project's memories, to an endpoint that the agent did not use for them.
//
// Hooks record each session's endpoint. For one that no hook saw, the evidence is
// its folder's settings, and the sessions of its project or else of all projects.
// Another agent's session counts as one that no hook saw.
func (m *Meter) checkEndpoint(ctx context.Context, client Client, project string) error {
	agent, ok := client.(agentClient)
	if !ok {
		return nil
	}
	var used []string
	var err error
	if session, ok := ctx.Value(sessionKey{}).(string); ok {
		used, err = m.sessionEndpoints(agent, session)
	}
	if err == nil && len(used) == 0 {
		used, err = m.store.AgentEndpoints(agent.agent(), project)
	}
	if err == nil && len(used) == 0 {
		used, err = m.store.AgentEndpoints(agent.agent(), "")
	}
	if err == nil && len(used) > 0 && !slices.Contains(used, agent.endpointID("")) {
		return map[memory.Agent]Fault{memory.ClaudeCode: OtherEndpoint, memory.Codex: OtherProvider}[agent.agent()]
	}
	return err
}

// sessionEndpoints returns the one endpoint that a session is known to have used, or none.
func (m *Meter) sessionEndpoints(agent agentClient, id string) ([]string, error) {
	session, err := m.store.Session(id)
	if err != nil {
		return nil, err
	}
	if session.Agent == agent.agent() {
		if recorded, err := m.store.AgentEndpoint(id); err != nil || recorded != "" {
			return []string{recorded}, err
		}
	}
	if inFolder := agent.endpointID(session.Folder); inFolder != agent.endpointID("") {
		return []string{inFolder}, nil
	}
	return nil, nil
}
