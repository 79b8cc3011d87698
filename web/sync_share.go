package web

import (
	"strings"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) askForRemote(c echo.Context) error {
	project, err := s.core.Project(c.QueryParam("of"))
	if err != nil {
		return err
	}
	shares, err := s.core.Shares()
	if err != nil {
		return err
	}
	return dialog(c, views.RemoteDialog(project, shares))
}

func (s *server) previewShare(c echo.Context) error {
	project, remote := c.FormValue("of"), s.formRemote(c)
	leaving, err := s.core.PreviewShare(project, remote)
	if err != nil {
		return err
	}
	return dialog(c, views.ShareDialog(project, remote, leaving))
}

func (s *server) shareProject(c echo.Context) error {
	results, err := s.core.SyncWith(c.Request().Context(), memory.SyncRequest{Project: c.FormValue("of"), Remote: s.formRemote(c)})
	if err != nil {
		return err
	}
	return done(c, views.SyncToast(results))
}

func (s *server) stopSharing(c echo.Context) error {
	if err := s.core.Unshare(c.FormValue("of")); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("It is no longer synced. The remote keeps what it has.")))
}

// formRemote returns the remote that was typed, with ~/ expanded as a shell would.
func (s *server) formRemote(c echo.Context) string {
	remote := formText(c, "remote")
	if strings.HasPrefix(remote, "~/") {
		return s.home().Resolve(remote)
	}
	return remote
}
