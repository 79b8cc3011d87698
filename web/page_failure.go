package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/views"
)

// showFailure answers a page's own request with the error's message, which the script shows
// beside its cause. Where there is no page to stay on, it answers with an error page.
func (s *server) showFailure(log *slog.Logger) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			err := next(c)
			isGet := c.Request().Method == http.MethodGet
			if err == nil || c.Response().Committed || !isGet && !viaHtmx(c) {
				return err
			}
			status, failure := failureOf(c.Request().Context(), err)
			if status == http.StatusInternalServerError && !errors.Is(err, context.Canceled) {
				log.Error("page failed", "route", c.Path(), "error", err)
			}
			pageIsGone := isGet && status == http.StatusNotFound && c.Request().Header.Get("HX-Target") == "app"
			if viaHtmx(c) && !pageIsGone {
				c.Response().Header().Set("Jiyi-Refused", "true")
				if refused, ok := errors.AsType[config.KeyError](err); ok {
					c.Response().Header().Set("Jiyi-Field", refused.Key)
				}
				return render(c, status, views.Refusal(failure.Message))
			}
			f, _ := s.frame(c) // a part of the frame is better than none
			setFrame(c, f)
			return render(c, status, views.Failure(status == http.StatusNotFound, failure.Message))
		}
	}
}

func noSuchPage(echo.Context) error {
	return memory.Errorf(memory.NotFound, "There is nothing at this address.")
}
