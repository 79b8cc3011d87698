package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) listSessions(c echo.Context) error {
	const pageSize = 25
	part := paging(c, pageSize)
	sessions, total, err := s.core.Sessions(scope(c), part.Size, part.Offset())
	if err != nil {
		return err
	}
	part.Total = total
	return s.page(c, views.Sessions(sessions, part))
}
