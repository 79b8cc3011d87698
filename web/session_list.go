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
	if part.Total = total; part.Page > part.Last() {
		part.Page = part.Last()
		if sessions, _, err = s.core.Sessions(scope(c), part.Size, part.Offset()); err != nil {
			return err
		}
	}
	return s.page(c, views.Sessions(sessions, part))
}
