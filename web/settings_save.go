package web

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"jiyi/internal/config"
	"jiyi/views"
)

// saveSettings saves only what the user changed, so that it undoes nothing that
// was set elsewhere while the page was open.
func (s *server) saveSettings(c echo.Context) error {
	changed := map[string]string{}
	for _, key := range config.Keys() {
		value, was := c.FormValue(key.Name), c.FormValue("was."+key.Name)
		if key.Type == config.Bool {
			value, was = cmp.Or(value, "false"), cmp.Or(was, "false")
		}
		if value != was {
			changed[key.Name] = value
		}
	}
	if err := s.core.Configure(changed); err != nil {
		return err
	}
	if _, found := changed["embeddings.model"]; found {
		for _, check := range s.core.Checks(c.Request().Context(), "") {
			if check.ID == "model" && check.Remedy != "" {
				return done(c, views.WarningToast(langOf(c).T("Saved, but: %s", check.Remedy)))
			}
		}
	}
	return done(c, views.Toast(langOf(c).T("Settings saved.")))
}
