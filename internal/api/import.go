package api

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"strconv"

	"jiyi/core/memory"
)

// Promotion asks what promoting a memory would change or, with that change's
// Seal, for the change to be made.
type Promotion struct {
	ID    string       `json:"id"`
	Agent memory.Agent `json:"agent,omitempty"` // none is the one that the project is used with most
	Seal  string       `json:"seal,omitempty"`
}

// Endpoints for bringing memories in, and for adding one to an instruction file.
const (
	Import         Endpoint[memory.Import, memory.Imported] = "/api/import"
	Promote        Endpoint[Promotion, memory.Promotion]    = "/api/memories/promote"
	ImportProgress Endpoint[ID, memory.ImportProgress]      = "/api/import/advance"
)

// Routes that carry a stream in the place of one JSON value.
const (
	// ImportLinesPath takes JSON Lines, with the fields of a memory.Import in its query.
	ImportLinesPath = "/api/import/lines"
	// ExportPath takes a memory.Export, and answers with the export.
	ExportPath = "/api/export"
)

// ImportLines streams JSON Lines to the server.
func (c Client) ImportLines(ctx context.Context, request memory.Import, lines io.Reader) (imported memory.Imported, err error) {
	query := url.Values{
		"project": {request.Project}, "fallback": {request.Fallback}, "ticket": {request.Ticket},
		"size": {strconv.FormatInt(request.Size, 10)}, "preview": {strconv.FormatBool(request.Preview)},
	}
	response, err := c.post(ctx, ImportLinesPath+"?"+query.Encode(), lines)
	if err != nil {
		return imported, err
	}
	defer response.Close()
	if err := json.NewDecoder(response).Decode(&imported); err != nil {
		return imported, interrupted(err)
	}
	return imported, nil
}

// Export streams an export from the server.
func (c Client) Export(ctx context.Context, request memory.Export, w io.Writer) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	response, err := c.post(ctx, ExportPath, bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Close()
	if _, err := io.Copy(w, response); err != nil {
		return memory.Errorf(memory.Unavailable, "The export is incomplete: %w. Run it again.", err)
	}
	return nil
}
