package web

import (
	"context"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

func (s *server) routeImport(g *echo.Group) {
	handle(g, api.Promote, func(_ context.Context, r api.Promotion) (memory.Promotion, error) {
		return s.core.PromoteFor(r.Agent, r.ID, r.Seal)
	})
	handle(g, api.Import, s.core.Import)
	handle(g, api.ImportProgress, func(_ context.Context, r api.ID) (memory.ImportProgress, error) {
		return s.core.ImportProgress(r.ID), nil
	})
	g.POST(api.ImportLinesPath, s.importLines)
	g.POST(api.ExportPath, func(c echo.Context) error {
		var request memory.Export
		if err := c.Bind(&request); err != nil {
			return err
		}
		return s.export(c, request)
	})
}

func (s *server) importLines(c echo.Context) error {
	var request memory.Import
	err := echo.QueryParamsBinder(c).
		String("project", &request.Project).String("fallback", &request.Fallback).String("ticket", &request.Ticket).
		Int64("size", &request.Size).Bool("preview", &request.Preview).BindError()
	if err != nil {
		return memory.Errorf(memory.Invalid, "The size must be a number, and preview true or false.")
	}
	lines := c.Request().Body
	imported, err := s.core.ImportLines(c.Request().Context(), request, lines)
	if err != nil {
		_, _ = io.Copy(io.Discard, lines) // a client that is still sending would miss the answer
		return err
	}
	return c.JSON(http.StatusOK, imported)
}

func (s *server) export(c echo.Context, request memory.Export) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextPlainCharsetUTF8)
	err := s.core.Export(c.Request().Context(), request, c.Response())
	if err != nil && c.Response().Committed {
		panic(http.ErrAbortHandler) // breaks the connection, so that a part is not taken for the whole
	}
	return err
}
