package web

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"jiyi/core/memory"
	"jiyi/views"
)

// contentPolicy lets a page run and load only the server's own files.
const contentPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func (s *server) routeDashboard(e *echo.Echo, log *slog.Logger) {
	secure := middleware.SecureWithConfig(middleware.SecureConfig{
		ContentSecurityPolicy: contentPolicy,
		ContentTypeNosniff:    "nosniff",
		ReferrerPolicy:        "same-origin",
	})
	e.GET("/static/*", serveStatic, secure)
	e.GET(signInPath, s.signIn, secure, asPreferred)

	g := e.Group("", secure, asPreferred, s.showFailure(log), s.requireSignIn)
	g.RouteNotFound("/*", noSuchPage)
	g.GET("/pulse", func(c echo.Context) error { return c.NoContent(http.StatusNoContent) })
	g.GET("/shortcuts", func(c echo.Context) error { return dialog(c, views.Shortcuts()) })

	g.GET("/", s.showOverview)
	g.GET("/health", s.showHealth)

	g.GET("/playbook", s.showPlaybook)
	g.GET("/repeats", s.listRepeats)
	g.GET("/timeline", s.showTimeline)

	g.GET("/review", s.showReview)
	g.POST("/review/keep", s.keepAllUnreviewed)
	g.POST("/review/conflicts/:id", s.resolveConflict)
	g.POST("/review/proposals/:id", s.decideProposal)
	g.GET("/review/tidy", s.showTidyLog)
	g.POST("/review/tidy", s.tidyNow)
	g.POST("/review/tidy/undo", s.undoTidy)

	g.GET("/memories", s.listMemories)
	g.POST("/memories", s.addMemory)
	g.GET("/memories/ids", s.selectAllMatches)
	g.GET("/memories/new", s.showNewMemory)
	g.GET("/memories/:id", s.showMemory)
	g.GET("/memories/:id/edit", s.showMemoryEditor)
	g.POST("/memories/:id", s.editMemory)
	g.GET("/memories/:id/sources", s.showSources)
	g.POST("/memories/:id/rate", s.rateMemory)
	g.POST("/memories/:id/revert", s.revertMemory)
	g.POST("/memories/mark", s.markMemories)
	g.POST("/memories/undo", s.undoCuration)
	g.POST("/memories/move/ask", s.askWhereToMove)
	g.POST("/memories/move", s.moveMemories)
	g.POST("/memories/merge/ask", s.askHowToMerge)
	g.POST("/memories/merge", s.mergeMemories)
	g.POST("/memories/erase/ask", s.askBeforeErasing)
	g.POST("/memories/erase", s.eraseMemories)
	g.GET("/memories/archive-old", s.askWhatIsOld)
	g.POST("/memories/archive-old", s.archiveOld)

	g.GET("/sessions", s.listSessions)
	g.GET("/sessions/:id", s.showSession)
	g.POST("/sessions/:id/distill", s.distillSession)
	g.POST("/sessions/:id/forget/ask", s.askBeforeErasingSession)
	g.POST("/sessions/:id/forget", s.eraseSession)

	g.GET("/tuning", s.showTuning)
	g.POST("/tuning", s.saveTuning)
	g.POST("/tuning/follow", s.followDefaults)
	g.POST("/tuning/trial", s.tryPrompt)
	g.POST("/tuning/briefing", s.tryBriefing(memory.OnStartup))
	g.POST("/tuning/subagent", s.tryBriefing(memory.OnSubagent))
	g.POST("/tuning/failure", s.tryFailure)
	g.POST("/tuning/read", s.tryRead)
	g.POST("/tuning/replay", s.replayPrompts)

	g.GET("/settings", s.showSettings)
	g.POST("/settings", s.saveSettings)
	g.POST("/settings/project", s.saveProject)

	s.routeDistiller(g)
	s.routeData(g)
}
