package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// SaveAgentEndpoint records the id of the endpoint to which a session's agent
// last sent its requests. An empty one is unknown, and changes nothing.
func (s *Store) SaveAgentEndpoint(session, endpoint string) error {
	if endpoint == "" {
		return nil
	}
	_, err := s.writer().NewQuery("INSERT OR REPLACE INTO agent_endpoints (id, endpoint) VALUES ({:id}, {:endpoint})").
		Bind(dbx.Params{"id": session, "endpoint": endpoint}).Execute()
	return err
}

// AgentEndpoint returns the endpoint recorded for a session, or "".
func (s *Store) AgentEndpoint(session string) (string, error) {
	var endpoint string
	err := s.reader().Select("coalesce(max(endpoint), '')").From("agent_endpoints").Where(dbx.HashExp{"id": session}).Row(&endpoint)
	return endpoint, err
}

// AgentEndpoints returns those recorded for an agent's sessions in one project, or in all for "".
func (s *Store) AgentEndpoints(agent memory.Agent, project string) ([]string, error) {
	var endpoints []string
	err := s.reader().Select("endpoint").Distinct(true).From("agent_endpoints").
		InnerJoin("sessions", dbx.NewExp("sessions.id = agent_endpoints.id")).
		Where(dbx.HashExp{"agent": agent}).AndWhere(ofProject(project)).Column(&endpoints)
	return endpoints, err
}
