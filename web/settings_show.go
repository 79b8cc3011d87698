package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/internal/config"
	"jiyi/views"
)

func (s *server) showSettings(c echo.Context) error {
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
