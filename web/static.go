package web

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

//go:embed static
var static embed.FS

// serveStatic answers with an embedded file. Browsers check it at each load, so
// that a new binary's files show at once.
func serveStatic(c echo.Context) error {
	name := "static/" + c.Param("*")
	content, err := static.ReadFile(name)
	if err != nil {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE(content)))
	http.ServeContent(c.Response(), c.Request(), name, time.Time{}, bytes.NewReader(content))
	return nil
}
