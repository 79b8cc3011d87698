package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showReview(c echo.Context) (err error) {
	inbox := views.Inbox{Editing: c.QueryParam("edit")}
	if inbox.Arrivals, err = s.core.Arrivals(scope(c)); err != nil {
		return err
	}
	return s.page(c, views.Review(inbox))
}
