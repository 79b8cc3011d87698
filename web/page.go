package web

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
	"jiyi/views"
)

// scope returns the id of the project that a request is narrowed to, or nothing for all.
func scope(c echo.Context) string { return c.QueryParam("project") }

// ownScope is scope for what the global project has none of, such as a tuning.
func ownScope(c echo.Context) string {
	if scope(c) == memory.Global {
		return ""
	}
	return scope(c)
}

// page answers with a whole page, in its frame.
func (s *server) page(c echo.Context, view templ.Component) error {
	f, err := s.frame(c)
	if err != nil {
		return err
	}
	setFrame(c, f)
	return render(c, http.StatusOK, view)
}

// framedDialog is dialog for a view that needs the frame's list of projects.
func (s *server) framedDialog(c echo.Context, view templ.Component) error {
	swapInto(c, "#dialog", "innerHTML")
	return s.page(c, view)
}

// frame returns what surrounds a page. With an error, it is as much as could be had.
func (s *server) frame(c echo.Context) (f views.Frame, err error) {
	f = bareFrame(c)
	if f.Projects, err = s.core.ProjectsByName(); err != nil {
		return f, err
	}
	if scope(c) != "" {
		if f.Project, err = s.core.Project(scope(c)); err != nil {
			return f, err
		}
	}
	f.ToReview, err = s.core.CountInbox(f.Project.ID)
	return f, err
}

func bareFrame(c echo.Context) views.Frame {
	return views.Frame{Path: c.Request().URL.Path, Query: c.QueryParams(), Theme: cookieValue(c, "jiyi_theme"), Embedded: viaHtmx(c)}
}

func setFrame(c echo.Context, f views.Frame) {
	c.SetRequest(c.Request().WithContext(views.WithFrame(c.Request().Context(), f)))
}

// asPreferred lets the dashboard's language switch win over the browser's language.
func asPreferred(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		lang := i18n.Parse(cmp.Or(cookieValue(c, "jiyi_lang"), string(langOf(c))))
		c.SetRequest(c.Request().WithContext(i18n.WithLang(c.Request().Context(), lang)))
		setFrame(c, bareFrame(c))
		return next(c)
	}
}

func cookieValue(c echo.Context, name string) string {
	cookie, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}
