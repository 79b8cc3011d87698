package rank

import (
	"math"
	"time"

	"jiyi/core/internal/logistic"
	"jiyi/core/memory"
)

// importance holds the weights that order a briefing. The sizes come from a regression
// on real sessions, but for the two that put what the user asked for first.
var importance = logistic.Weights{
	logistic.Bias: 2,
	"wish":        1.5,
	"recurring":   0.3,

	"log_sessions": 0.6,
	"log_newer":    -0.45,
	"log_tokens":   -0.7, // two short lines serve more sessions than one long one
	"has_files":    -1,   // it can come when one of them is read
	"decision":     -0.7, // it can come when its subject does
}

// recentNotePeriod is how long a note that the user added counts as a wish.
const recentNotePeriod = 14 * 24 * time.Hour

// IsWish reports whether a memory is something that the user wants every session to know.
func IsWish(m memory.Memory, now time.Time) bool {
	return m.Kind == memory.Preference || m.Origin == memory.ByUser && now.Sub(m.Updated) < recentNotePeriod
}

// Importance returns, from 0 to 1, how much a session is likely to need a memory before
// anything is known of its task. newer counts the memories updated since it last came up.
func Importance(c memory.Candidate, newer int, now time.Time) float64 {
	f := logistic.Features{
		"log_sessions": math.Log(float64(max(c.Sessions, 1))),
		"log_newer":    math.Log1p(float64(newer)),
		"log_tokens":   math.Log1p(float64(c.Tokens)),
	}
	isWish := IsWish(c.Memory, now)
	f.Flag("wish", isWish)
	f.Flag("recurring", !isWish && c.Sessions > 1)
	f.Flag("has_files", len(c.Files) > 0)
	f.Flag("decision", !isWish && c.Kind == memory.Decision)
	return importance.Probability(f)
}
