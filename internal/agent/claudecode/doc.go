// Package claudecode knows Claude Code's formats: hook payloads, transcripts,
// settings.json and auto memory. They change between versions of the client, so
// whatever is not recognised is ignored.
package claudecode
