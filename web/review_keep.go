package web

import "github.com/labstack/echo/v4"

func (s *server) keepAllUnreviewed(c echo.Context) error {
	was, err := s.core.KeepUnreviewed(scope(c))
	if err != nil {
		return err
	}
	return undoable(c, "", langOf(c).N(len(was), "%d memory kept.", "%d memories kept."), was)
}
