package api

import (
	"time"

	"jiyi/core/memory"
)

// Endpoints for reading and curating memories.
const (
	AddMemory      Endpoint[memory.Memory, memory.Memory]   = "/api/memories/add"
	ListMemories   Endpoint[memory.Filter, []memory.Memory] = "/api/memories/list"
	ShowMemory     Endpoint[ID, memory.Detail]              = "/api/memories/show"
	UpdateMemories Endpoint[Update, []memory.Memory]        = "/api/memories/update"
	ArchiveBefore  Endpoint[Before, []memory.Memory]        = "/api/memories/archive-before"
	Purge          Endpoint[memory.Purge, memory.Erasure]   = "/api/purge"
)

// Update is one change to several memories: to all of them, or to none.
type Update struct {
	IDs []string `json:"ids"`
	memory.Update
}

// Before names a project's memories that were last updated before a time.
type Before struct {
	Project string    `json:"project"`
	Before  time.Time `json:"before"`
}
