package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/internal/daemon"
)

// routes answers probes and the request to stop, which must not wait for the
// store, and passes everything else on.
func (p *process) routes() http.Handler {
	e := newEcho(p.log)
	e.Pre(localOnly(p.address))
	e.GET(daemon.HelloPath, func(c echo.Context) error {
		return c.String(http.StatusOK, p.address.Proof(c.QueryParam("challenge")))
	})
	e.POST(daemon.StopPath, func(c echo.Context) error {
		p.stop()
		return c.NoContent(http.StatusOK)
	}, requireToken(p.address))
	e.Any("/*", echo.WrapHandler(p))
	return e
}
