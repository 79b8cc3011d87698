package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/internal/config"
	"jiyi/views"
)

func (s *server) showSettings(c echo.Context) error {
	if id := ownScope(c); id != "" && c.QueryParam("for") != "all" {
		return s.showProjectSettings(c, id)
	}
	lang := langOf(c)
	values, err := s.core.Settings()
	file := views.ConfigFile{Path: s.core.SettingsPath()}
	if err != nil {
		file.Problem = lang.Error(err)
	}
	for _, key := range config.Keys() {
		file.Settings = append(file.Settings, views.Setting{
			Key: key.Name, Help: key.Help(lang), Value: values[key.Name], Default: key.Default(),
			Type: string(key.Type), Min: key.Min, Max: key.Max, Choices: key.Choices,
		})
	}
	return s.page(c, views.Settings(file))
}

func (s *server) showProjectSettings(c echo.Context, id string) error {
	project, err := s.core.Project(id)
	if err != nil {
		return err
	}
	return s.page(c, views.ProjectSettings(project, s.core.DefaultTuning()))
}
