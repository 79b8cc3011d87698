package api

import "jiyi/core/memory"

// Endpoints for sync through git.
const (
	Sync         Endpoint[memory.SyncRequest, []memory.SyncResult] = "/api/sync"
	ListShares   Endpoint[Nothing, []memory.Share]                 = "/api/shares/list"
	PreviewShare Endpoint[Sharing, []memory.Memory]                = "/api/shares/preview"
	Share        Endpoint[Sharing, Nothing]                        = "/api/shares/add"
	Unshare      Endpoint[Project, Nothing]                        = "/api/shares/remove"
)

// Sharing names a project and the git remote for it.
type Sharing struct {
	Project string `json:"project"`
	Remote  string `json:"remote"`
}
