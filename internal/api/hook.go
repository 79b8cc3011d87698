package api

import "jiyi/core/memory"

// Endpoints for hooks, and for doing their work by hand.
const (
	Inject  Endpoint[memory.InjectRequest, memory.Reply] = "/hooks/inject"
	Wake    Endpoint[Nothing, Nothing]                   = "/hooks/capture" // the queue has a new job
	Capture Endpoint[Transcript, memory.CaptureReport]   = "/api/capture"
	Flush   Endpoint[Nothing, memory.FlushReport]        = "/api/flush"
	Reindex Endpoint[Nothing, memory.FlushReport]        = "/api/reindex"
)

// Transcript names one transcript, or without a path a project's noted sessions.
type Transcript struct {
	Project string `json:"project,omitempty"` // with a path, it overrides the transcript's own folder
	Path    string `json:"path,omitempty"`
}
