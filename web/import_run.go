package web

import (
	"mime/multipart"
	"net/url"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// runImport answers a preview and the import itself alike, with a report.
func (s *server) runImport(c echo.Context) (err error) {
	report := views.ImportReport{Request: memory.Import{
		From: memory.Source(c.QueryParam("from")), Preview: c.QueryParam("preview") == "true", Ticket: c.QueryParam("ticket"),
	}}
	if report.Request.From == memory.FromLines {
		report.Imported, err = s.importUpload(c, report.Request)
	} else {
		report.Imported, err = s.importPlace(c, report.Request)
	}
	if err != nil {
		return err
	}
	if len(report.Sessions) > 0 && !report.Request.Preview {
		if report.Estimate, err = s.core.PlanDistilling(report.Sessions, true); err != nil {
			return err
		}
	}
	return fragment(c, views.ImportDialog(report))
}

func (s *server) importUpload(c echo.Context, request memory.Import) (imported memory.Imported, err error) {
	err = receive(c, func(file *multipart.Part, fields url.Values) (err error) {
		request.Project, request.Size = fields.Get("into"), max(0, c.Request().ContentLength)
		imported, err = s.core.ImportLines(c.Request().Context(), request, file)
		return err
	})
	return imported, err
}

func (s *server) importPlace(c echo.Context, request memory.Import) (memory.Imported, error) {
	request.Path, request.Project, request.Distill = formText(c, "path"), c.FormValue("only"), c.FormValue("distill") == "true"
	return s.core.Import(c.Request().Context(), request)
}
