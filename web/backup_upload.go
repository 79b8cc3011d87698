package web

import (
	"mime/multipart"
	"net/url"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) askForBackup(c echo.Context) error { return dialog(c, views.UploadDialog()) }

func (s *server) uploadBackup(c echo.Context) error {
	var added memory.Backup
	err := receive(c, func(file *multipart.Part, _ url.Values) (err error) {
		added, err = s.core.AddBackup(file.FileName(), file)
		return err
	})
	if err != nil {
		return err
	}
	return doneAt(c, views.Link("/backups/restore", "path", added.Path), views.Toast(langOf(c).T("Uploaded and verified.")))
}
