package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"jiyi/internal/daemon"
	"jiyi/internal/i18n"
)

// localOnly refuses a request made under another name for this machine, as in
// DNS rebinding, or by a page of another origin.
func localOnly(address daemon.Address) echo.MiddlewareFunc {
	port := strconv.Itoa(address.Port)
	hosts := []string{net.JoinHostPort("127.0.0.1", port), net.JoinHostPort("localhost", port)}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			if !slices.Contains(hosts, r.Host) || crossOrigin(r) {
				lang := i18n.Parse(r.Header.Get("Accept-Language"))
				return echo.NewHTTPError(http.StatusForbidden, lang.T("jiyi answers only its own pages and commands, at %s.", address.URL("")))
			}
			return next(c)
		}
	}
}

// crossOrigin reports whether another origin's page made the request. Following
// a link to the dashboard does not count: the other page sees nothing of it.
func crossOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	link := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return (site == "cross-site" || site == "same-site") && !link
}

// requireToken admits requests that bear the data folder's token.
func requireToken(address daemon.Address) echo.MiddlewareFunc {
	want := []byte("Bearer " + address.Token)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if subtle.ConstantTimeCompare([]byte(c.Request().Header.Get("Authorization")), want) != 1 {
				lang := i18n.Of(c.Request().Context())
				return echo.NewHTTPError(http.StatusUnauthorized, lang.T("This needs the header Authorization: Bearer, with the content of the file named token in the data folder."))
			}
			return next(c)
		}
	}
}
