package web

import (
	"log/slog"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"jiyi/core"
	"jiyi/internal/daemon"
	"jiyi/internal/i18n"
)

// server holds the handlers for one open core.
type server struct {
	core    *core.Core
	address daemon.Address
}

func newServer(c *core.Core, address daemon.Address, log *slog.Logger) *echo.Echo {
	s := &server{core: c, address: address}
	e := newEcho(log)

	calls := e.Group("", requireToken(address))
	s.routeHooks(calls)
	s.routeMemories(calls)
	s.routeRecall(calls)
	s.routeProjects(calls)
	s.routeDistill(calls)
	s.routeRedistill(calls)
	s.routeImport(calls)
	s.routeBackups(calls)
	s.routeMoves(calls)
	s.routeAgent(calls)
	s.routeSync(calls)
	s.routeSignIn(calls)
	calls.RouteNotFound("/api/*", echo.NotFoundHandler)

	s.routeDashboard(e, log)
	return e
}

func newEcho(log *slog.Logger) *echo.Echo {
	e := echo.New()
	e.HTTPErrorHandler = func(err error, c echo.Context) { handleError(err, c, log) }
	e.Pre(acceptLanguage)
	e.Use(middleware.Recover())
	return e
}

// acceptLanguage puts the request's language in its context.
func acceptLanguage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		c.SetRequest(r.WithContext(i18n.WithLang(r.Context(), i18n.Parse(r.Header.Get("Accept-Language")))))
		return next(c)
	}
}
