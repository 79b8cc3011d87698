package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

// selectAllMatches answers with the ids of a list's memories, on all of its pages.
func (s *server) selectAllMatches(c echo.Context) error {
	list, err := s.memoryList(c)
	if err != nil {
		return err
	}
	query, err := queryOf(scope(c), list.Filters)
	if err != nil {
		return err
	}
	query.Limit = list.Total
	listing, err := s.core.Browse(c.Request().Context(), query)
	if err != nil {
		return err
	}
	ids := make([]string, len(listing.Found))
	for i, found := range listing.Found {
		ids[i] = found.ID
	}
	return fragment(c, views.SelectedIDs(ids))
}
