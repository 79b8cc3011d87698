package web

import (
	"log/slog"
	"regexp"
	"testing"

	"github.com/labstack/echo/v4"

	"jiyi/internal/daemon"
	"jiyi/internal/testkit"
)

func TestReleasedRoutes(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	outer := (&process{log: log}).routes().(*echo.Echo)
	inner := newServer(nil, daemon.Address{}, log)

	parameter := regexp.MustCompile(`:\w+`) // callers never see its name
	var lines []string
	for _, route := range append(outer.Routes(), inner.Routes()...) {
		if route.Method != echo.RouteNotFound && route.Path != "/*" {
			lines = append(lines, route.Method+" "+parameter.ReplaceAllString(route.Path, ":id"))
		}
	}
	testkit.WantReleased(t, "routes.txt", lines)
}
