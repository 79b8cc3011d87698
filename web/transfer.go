package web

import (
	"io"
	"mime"
	"mime/multipart"
	"net/url"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
)

// offerAs has the browser save the answer as a file, and keep no other copy.
func offerAs(c echo.Context, name string) {
	header := c.Response().Header()
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	header.Set(echo.HeaderCacheControl, "no-store")
}

// receive hands a form's file to a function, with the fields that come before
// it. The file is a stream, so no private text is left in a temporary folder.
func receive(c echo.Context, take func(file *multipart.Part, fields url.Values) error) error {
	const maxFieldBytes = 4096
	defer io.Copy(io.Discard, c.Request().Body) //nolint:errcheck // a browser that is still sending would miss the answer
	noFile := memory.Errorf(memory.Invalid, "Choose a file.")
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return noFile
	}
	for fields := (url.Values{}); ; {
		part, err := parts.NextPart()
		if err != nil {
			return noFile
		}
		if part.FileName() != "" {
			return take(part, fields)
		}
		value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes))
		if err != nil {
			return err
		}
		fields.Set(part.FormName(), string(value))
	}
}
