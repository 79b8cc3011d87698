package web

import "github.com/labstack/echo/v4"

// routeData adds the pages that bring memories in, keep them safe and take them elsewhere.
func (s *server) routeData(g *echo.Group) {
	g.GET("/backups", s.listBackups)
	g.POST("/backups", s.createBackup)
	g.GET("/backups/download", s.downloadBackup)
	g.GET("/backups/upload", s.askForBackup)
	g.POST("/backups/upload", s.uploadBackup)
	g.GET("/backups/delete", s.askBeforeDeletingBackup)
	g.POST("/backups/delete", s.deleteBackup)
	g.GET("/backups/restore", s.previewRestore)
	g.POST("/backups/restore", s.restoreBackup)
	g.GET("/backups/restored", s.showRestored)

	g.GET("/paths", s.showPaths)
	g.GET("/paths/strays", s.listOrphans)
	g.POST("/paths/preview", s.previewMove)
	g.POST("/paths", s.makeMove)
	g.POST("/paths/undo", s.undoMove)

	g.GET("/import", s.showImport)
	g.POST("/import", s.runImport)
	g.GET("/import/advance", s.showImportProgress)
	g.POST("/import/distill", s.distillImported)
	g.GET("/export", s.downloadExport)

	g.GET("/sync", s.showSync)
	g.POST("/sync", s.runSync)
	g.GET("/sync/share", s.askForRemote)
	g.POST("/sync/preview", s.previewShare)
	g.POST("/sync/share", s.shareProject)
	g.POST("/sync/stop", s.stopSharing)

	g.GET("/memories/:id/promote", s.previewPromotion)
	g.POST("/memories/:id/promote", s.promoteMemory)
}
