package web

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"jiyi/internal/i18n"
)

// fragment answers with a part of a page, for the element that asked for it.
func fragment(c echo.Context, view templ.Component) error {
	return render(c, http.StatusOK, view)
}

// dialog answers with a view that opens over the page.
func dialog(c echo.Context, view templ.Component) error {
	swapInto(c, "#dialog", "innerHTML")
	return render(c, http.StatusOK, view)
}

// done answers an action with a toast, and has the page fetched again.
func done(c echo.Context, toast templ.Component) error { return doneAt(c, "", toast) }

// doneAt is done for an action that leads to another page.
func doneAt(c echo.Context, next string, toast templ.Component) error {
	event, err := json.Marshal(map[string]string{"done": next})
	if err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", string(event))
	swapInto(c, "#toasts", "innerHTML")
	return render(c, http.StatusOK, toast)
}

// swapInto sends the answer to an element, and leaves the address as it is.
func swapInto(c echo.Context, selector, style string) {
	header := c.Response().Header()
	header.Set("HX-Retarget", selector)
	header.Set("HX-Reswap", style)
	header.Set("HX-Push-Url", "false")
}

func render(c echo.Context, status int, view templ.Component) error {
	var html bytes.Buffer
	if err := view.Render(c.Request().Context(), &html); err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.HTMLBlob(status, html.Bytes())
}

func langOf(c echo.Context) i18n.Lang { return i18n.Of(c.Request().Context()) }

func viaHtmx(c echo.Context) bool { return c.Request().Header.Get("HX-Request") != "" }
