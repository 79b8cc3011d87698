package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) askHowToMerge(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	draft, err := s.core.DraftMerge(ids)
	if err != nil {
		return err
	}
	return s.framedDialog(c, views.MergeDialog(ids, draft))
}

func (s *server) mergeMemories(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	merged, was, err := s.core.Merge(ids, formMemory(c))
	if err != nil {
		return err
	}
	return undoable(c, views.Link("/memories/"+merged.ID, "project", scope(c)), langOf(c).T("%d memories merged.", len(ids)), was)
}
