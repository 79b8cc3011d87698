package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showPlaybook(c echo.Context) (err error) {
	var briefing views.NextBriefing
	if briefing.Project, err = s.previewProject(c); err != nil {
		return err
	}
	if briefing.Project.ID == "" {
		return s.page(c, views.Playbook(briefing))
	}
	if briefing.Trial, err = s.core.Playbook(c.Request().Context(), briefing.Project.ID); err != nil {
		return err
	}
	ids := make([]string, len(briefing.Candidates))
	for i, candidate := range briefing.Candidates {
		ids[i] = candidate.ID
	}
	if briefing.Ratings, err = s.core.Ratings(ids...); err != nil {
		return err
	}
	if id := c.QueryParam("edit"); id != "" {
		stored, err := s.core.Detail(id) // a briefing may hold only a part of its text
		if err != nil {
			return err
		}
		briefing.Editing = stored.Memory
	}
	return s.page(c, views.Playbook(briefing))
}
