package store

import (
	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Feedback is a rating, with the prompt or the calls that the memory was given for.
type Feedback struct {
	memory.Feedback
	Prompt string // empty if it was not logged, or has been erased
}

type feedbackRow struct {
	Feedback
	ID      string
	Created types.DateTime
}

func (feedbackRow) TableName() string { return "feedback" }

func (r feedbackRow) record() Feedback {
	f := r.Feedback
	f.Created = r.Created.Time()
	return f
}

// SaveFeedback stores a rating, in the place of an earlier one of the same injection.
func (s *Store) SaveFeedback(f memory.Feedback) error {
	id := f.Memory + "/" + f.Injection
	return s.put(id, &feedbackRow{Feedback{Feedback: f}, id, date(s.Now())}, "Prompt")
}

// DeleteFeedback takes back the ratings of a memory that match f: that of an injection,
// those about briefings or, if f names neither, all.
func (s *Store) DeleteFeedback(f memory.Feedback) error {
	where := dbx.HashExp{"memory": f.Memory}
	if f.Injection != "" {
		where["injection"] = f.Injection
	} else if f.Briefing {
		where["briefing"] = true
	}
	return s.Transact(func(tx *Store) error { return tx.delete("feedback", where) })
}

// FeedbackOn returns the ratings of some memories, the oldest first.
func (s *Store) FeedbackOn(memories []string) ([]Feedback, error) {
	const prompt = "coalesce((SELECT prompt FROM injections WHERE injections.id = feedback.injection), '') AS prompt"
	return selectAll[feedbackRow](s.reader().Select("feedback.*", prompt).From("feedback").Where(in("memory", memories)).OrderBy("created"))
}
