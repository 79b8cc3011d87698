package web

import (
	"strings"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/views"
)

func (s *server) routeDistiller(g *echo.Group) {
	g.GET("/settings/distiller", s.showDistiller)
	g.POST("/settings/distiller", s.saveDistiller)
	g.POST("/settings/distiller/test", s.testDistiller)
	g.GET("/settings/distiller/backfill", s.showBackfill)
	g.POST("/settings/distiller/backfill", s.startBackfill)
	g.POST("/settings/distiller/backfill/stop", s.stopBackfill)
}

func (s *server) showDistiller(c echo.Context) error {
	current, err := s.core.Distiller()
	if err != nil {
		return err
	}
	form := views.DistillerForm{Current: current, HasKey: s.core.HasAPIKey()}
	if form.Values, err = s.core.Settings(); err != nil {
		form.Problem = langOf(c).Error(err)
	}
	for _, key := range config.Keys() {
		if key.Name == "distill.provider" {
			form.Providers = key.Choices
		}
	}
	return s.page(c, views.DistillerSetup(form))
}

func (s *server) saveDistiller(c echo.Context) error {
	if err := s.core.SaveDistillerSetup(formDistiller(c)); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Settings saved.")))
}

func (s *server) testDistiller(c echo.Context) error {
	test, err := s.core.TestDistillerSetup(c.Request().Context(), formDistiller(c))
	if err != nil {
		return err
	}
	return fragment(c, views.DistillerTest(test))
}

// formDistiller returns what the user changed in the fields of the chosen provider.
func formDistiller(c echo.Context) memory.DistillerSetup {
	setup := memory.DistillerSetup{Settings: map[string]string{}}
	take := func(key, field string) {
		if value := strings.TrimSpace(c.FormValue(field)); value != c.FormValue("was."+key) {
			setup.Settings[key] = value
		}
	}
	take("distill.provider", "distill.provider")
	switch c.FormValue("distill.provider") {
	case "rules":
	case "openai":
		for _, key := range []string{"distill.base_url", "distill.model", "distill.extra_body"} {
			take(key, key)
		}
		setup.Key, setup.RemoveKey = strings.TrimSpace(c.FormValue("key")), c.FormValue("remove_key") != ""
	default:
		take("distill.model", "agent_model")
	}
	return setup
}
