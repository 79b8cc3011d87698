package web

import (
	"time"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
)

func (s *server) downloadExport(c echo.Context) error {
	request := memory.Export{Project: scope(c), Format: memory.Format(c.QueryParam("format"))}
	extension := ".jsonl"
	if request.Format == memory.Markdown {
		extension = ".md"
	}
	offerAs(c, "jiyi-"+time.Now().Format(time.DateOnly)+extension)
	err := s.export(c, request)
	if err != nil { // a refusal is a page, and not the file
		c.Response().Header().Del(echo.HeaderContentDisposition)
		c.Response().Header().Del(echo.HeaderContentType)
	}
	return err
}
