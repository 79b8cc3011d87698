package api

import "jiyi/core/memory"

// Endpoints for backups, and for projects that have moved.
const (
	CreateBackup Endpoint[File, memory.Backup]      = "/api/backups/create"
	ListBackups  Endpoint[Nothing, []memory.Backup] = "/api/backups/list"

	Move        Endpoint[memory.MoveRequest, memory.Move] = "/api/moves/make"
	UndoMove    Endpoint[ID, memory.Move]                 = "/api/moves/undo"
	ListMoves   Endpoint[Nothing, []memory.Move]          = "/api/moves/list"
	ListOrphans Endpoint[Nothing, memory.Orphans]         = "/api/moves/strays"
)

// File names a file on the server's machine, by its absolute path.
type File struct {
	Path string `json:"path"`
}
