package memory

import "jiyi/internal/i18n"

// CaptureReport says what one round of capture read, added and left out.
type CaptureReport struct {
	Sessions  int              `json:"sessions"` // that had something new
	Bytes     int64            `json:"bytes"`
	Exchanges int              `json:"exchanges"` // new ones
	Added     int              `json:"added"`     // memories
	Updated   int              `json:"updated"`   // memories rewritten, or given another source
	Skipped   map[Skip]int     `json:"skipped,omitempty"`
	Failed    []CaptureFailure `json:"failed,omitempty"`
	Read      []string         `json:"-"` // ids of the Sessions
}

// CaptureFailure is a session that could not be captured, and will be tried again.
type CaptureFailure struct {
	Session string `json:"session"`
	Error   string `json:"error"`
}

// Skip is a reason for leaving something out.
type Skip string

// The reasons for skipping a session, a line, an exchange or a memory.
const (
	SkipNoTranscript   Skip = "no_transcript"
	SkipNoConversation Skip = "no_conversation"
	SkipUnattended     Skip = "unattended"
	SkipCaptureOff     Skip = "capture_off"
	SkipSaidWhileOff   Skip = "said_while_off"
	SkipManual         Skip = "manual"
	SkipForgotten      Skip = "forgotten"
	SkipInvalidLine    Skip = "invalid_line"
	SkipLongLine       Skip = "long_line"
	SkipKnownExchange  Skip = "known_exchange"
	SkipRewound        Skip = "rewound"
	SkipEcho           Skip = "echo"
	SkipTooLong        Skip = "too_long"
)

// Describe says that n things were skipped for the reason.
func (s Skip) Describe(lang i18n.Lang, n int) string {
	switch s {
	case SkipNoTranscript:
		return lang.N(n, "%d session without a transcript", "%d sessions without a transcript")
	case SkipNoConversation:
		return lang.N(n, "%d file without a conversation", "%d files without a conversation")
	case SkipUnattended:
		return lang.N(n, "%d script's session, as capture.unattended is off", "%d scripts' sessions, as capture.unattended is off")
	case SkipCaptureOff:
		return lang.N(n, "%d session of a project with capture off", "%d sessions of projects with capture off")
	case SkipSaidWhileOff:
		return lang.N(n, "%d exchange from when capture was off", "%d exchanges from when capture was off")
	case SkipManual:
		return lang.N(n, "%d session left for `jiyi capture`, as capture.auto is off", "%d sessions left for `jiyi capture`, as capture.auto is off")
	case SkipForgotten:
		return lang.N(n, "%d record that you forgot or erased", "%d records that you forgot or erased")
	case SkipInvalidLine:
		return lang.N(n, "%d line that is not JSON", "%d lines that are not JSON")
	case SkipLongLine:
		return lang.N(n, "%d line over 64 MB", "%d lines over 64 MB")
	case SkipKnownExchange:
		return lang.N(n, "%d exchange captured before", "%d exchanges captured before")
	case SkipRewound:
		return lang.N(n, "%d exchange that you rewound", "%d exchanges that you rewound")
	case SkipEcho:
		return lang.N(n, "%d restatement of a memory that was given", "%d restatements of memories that were given")
	case SkipTooLong:
		return lang.N(n, "%d note over 64 KB", "%d notes over 64 KB")
	}
	return string(s)
}

// Skip counts n more things as skipped.
func (r *CaptureReport) Skip(reason Skip, n int) {
	if n == 0 {
		return
	}
	if r.Skipped == nil {
		r.Skipped = map[Skip]int{}
	}
	r.Skipped[reason] += n
}

// Add counts another report in.
func (r *CaptureReport) Add(other CaptureReport) {
	r.Sessions += other.Sessions
	r.Bytes += other.Bytes
	r.Exchanges += other.Exchanges
	r.Added += other.Added
	r.Updated += other.Updated
	r.Read = append(r.Read, other.Read...)
	r.Failed = append(r.Failed, other.Failed...)
	for reason, n := range other.Skipped {
		r.Skip(reason, n)
	}
}
