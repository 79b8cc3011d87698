package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showTimeline(c echo.Context) error {
	dates := views.DateRange{From: c.QueryParam("from"), To: c.QueryParam("to")}
	period, err := periodOf(dates)
	if err != nil {
		return err
	}
	days, err := s.core.LatestWorkDays(c.Request().Context(), scope(c), period, views.TimelineDays+1) // one more tells whether there are earlier ones
	if err != nil {
		return err
	}
	return s.page(c, views.Timeline(days, dates))
}
