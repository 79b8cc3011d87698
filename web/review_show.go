package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showReview(c echo.Context) error {
	inbox, err := s.core.Inbox(scope(c))
	if err != nil {
		return err
	}
	return s.page(c, views.Review(inbox, c.QueryParam("edit")))
}
