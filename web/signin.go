package web

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/views"
)

// A browser signs in with a ticket, which soon expires because it stays in the
// browser's history, and is given a cookie. Both are derived from the data
// folder's token: they outlive the server, and do not give the token away.
const (
	signInPath = "/signin"
	ticketLife = 15 * time.Minute
	cookieLife = 365 * 24 * time.Hour
)

func (s *server) routeSignIn(g *echo.Group) {
	handle(g, api.SignIn, func(_ context.Context, r api.Project) (api.Link, error) {
		// A folder that jiyi does not know opens the dashboard on all projects.
		here, _ := s.core.Project(r.Project)
		if !here.IsStored() || here.ID == memory.Global {
			here.ID = ""
		}
		ticket := s.ticket(time.Now().Add(ticketLife).Unix())
		return api.Link{URL: s.address.URL(views.Link(signInPath, "ticket", ticket, "project", here.ID))}, nil
	})
}

func (s *server) signIn(c echo.Context) error {
	if s.isValidTicket(c.QueryParam("ticket"), time.Now()) {
		c.SetCookie(s.cookie())
	} else if !s.signedIn(c) {
		return render(c, http.StatusUnauthorized, views.SignIn(langOf(c).T("This sign-in link has expired, or belongs to another data folder. Run this for a new one:")))
	}
	first := "/playbook"
	if projects, err := s.core.ProjectsByName(); err != nil || len(projects) == 0 {
		first = "/" // which leads a new user on, or shows the error
	}
	return c.Redirect(http.StatusSeeOther, views.Link(first, "project", scope(c)))
}

func (s *server) requireSignIn(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch {
		case s.signedIn(c):
			return next(c)
		case viaHtmx(c) || c.Request().Method != http.MethodGet:
			return echo.NewHTTPError(http.StatusUnauthorized, langOf(c).T("This browser is not signed in. Run `jiyi ui`, then try again."))
		}
		return render(c, http.StatusUnauthorized, views.SignIn(langOf(c).T("Your memories are private to your account on this computer. This command opens them in your browser:")))
	}
}

func (s *server) ticket(expiry int64) string {
	until := strconv.FormatInt(expiry, 10)
	return until + "." + s.derive("ticket "+until)
}

func (s *server) isValidTicket(ticket string, now time.Time) bool {
	until, _, _ := strings.Cut(ticket, ".")
	expiry, err := strconv.ParseInt(until, 10, 64)
	return err == nil && now.Unix() <= expiry && hmac.Equal([]byte(ticket), []byte(s.ticket(expiry)))
}

// cookie has a name of this data folder's own, since all ports share their cookies.
func (s *server) cookie() *http.Cookie {
	return &http.Cookie{
		Name: "jiyi_" + s.derive("cookie name")[:8], Value: s.derive("cookie"),
		Path: "/", MaxAge: int(cookieLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
}

func (s *server) signedIn(c echo.Context) bool {
	want := s.cookie()
	return hmac.Equal([]byte(cookieValue(c, want.Name)), []byte(want.Value))
}

// derive returns the secret for one purpose.
func (s *server) derive(purpose string) string {
	const length = 16
	mac := hmac.New(sha256.New, []byte(s.address.Token))
	mac.Write([]byte(purpose))
	return hex.EncodeToString(mac.Sum(nil)[:length])
}
