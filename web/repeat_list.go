package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) listRepeats(c echo.Context) error {
	const pageSize = 25
	repeats, err := s.core.Repeats(scope(c))
	if err != nil {
		return err
	}
	part := paging(c, pageSize)
	part.Total = len(repeats)
	part.Page = min(part.Page, part.Last())
	return s.page(c, views.Repeats(repeats, part))
}
