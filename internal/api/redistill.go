package api

import "jiyi/core/memory"

// Endpoints for writing the automatic memories of all projects again.
const (
	Redistill     Endpoint[Nothing, memory.RedistillReport] = "/api/redistill"
	UndoRedistill Endpoint[Nothing, memory.RedistillReport] = "/api/redistill/undo"
)
