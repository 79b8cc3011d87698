package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

const maxRequestBytes = 64 << 20

// handle serves an endpoint with a function of its types. An empty body stands
// for an empty request.
func handle[Request, Answer any](g *echo.Group, endpoint api.Endpoint[Request, Answer], act func(context.Context, Request) (Answer, error)) {
	g.POST(string(endpoint), func(c echo.Context) error {
		var request Request
		body := http.MaxBytesReader(c.Response(), c.Request().Body, maxRequestBytes)
		if err := json.NewDecoder(body).Decode(&request); err != nil && !errors.Is(err, io.EOF) {
			return memory.Errorf(memory.Invalid, "The request must be one JSON object of at most 64 MB: %w", err)
		}
		answer, err := act(c.Request().Context(), request)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, answer)
	})
}
