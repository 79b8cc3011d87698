// Package api is the server's JSON interface: its endpoints, what they take and
// return, and a client for them.
//
// Every endpoint is a POST of one JSON value that answers with one. Where a
// request names a project, that is a project's id or an absolute folder.
package api

import "jiyi/core/memory"

// Endpoint is a route's path, with the types of its request and its answer.
type Endpoint[Request, Answer any] string

// Nothing is an empty request or answer.
type Nothing struct{}

// ID names one record, by its id or a unique prefix of it.
type ID struct {
	ID string `json:"id"`
}

// Project names one project.
type Project struct {
	Project string `json:"project"`
}

// Failure is the answer that comes with any status but 200.
type Failure struct {
	Code    memory.ErrorCode `json:"code"`
	Message string           `json:"message"` // in the language of Accept-Language
}

func (f Failure) Error() string { return f.Message }
