package store

import (
	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

type activityRow struct {
	ID string
	memory.Activity
	Succeeded, FailingSince types.DateTime
}

func (activityRow) TableName() string { return "activities" }

func (r activityRow) record() memory.Activity {
	a := r.Activity
	a.Succeeded, a.FailingSince = r.Succeeded.Time(), r.FailingSince.Time()
	return a
}

func activityID(task, subject string) string { return task + "/" + subject }

// Activity returns how a task has been going on one subject, or as a whole for
// "". It is blank if nothing was recorded.
func (s *Store) Activity(task, subject string) (memory.Activity, error) {
	a, err := selectOne[activityRow](s.reader().Select().From("activities").Where(dbx.HashExp{"id": activityID(task, subject)}), nil)
	a.Task, a.Subject = task, subject
	return a, err
}

// Failures returns the subjects on which a task is failing, the longest first.
func (s *Store) Failures(task string) ([]memory.Activity, error) {
	query := s.reader().Select().From("activities").Where(dbx.HashExp{"task": task}).AndWhere(dbx.NewExp("failures > 0"))
	return selectAll[activityRow](query.OrderBy("failing_since"))
}

// RecordSuccess clears the subject's failures, and notes when the task as a
// whole last succeeded.
func (s *Store) RecordSuccess(task, subject string) error {
	return s.Transact(func(tx *Store) error {
		if err := tx.ClearFailure(task, subject); err != nil {
			return err
		}
		return tx.saveActivity(memory.Activity{Task: task, Succeeded: tx.Now()})
	})
}

// RecordFailure counts one more failure on a subject, and stores its cause redacted.
func (s *Store) RecordFailure(task, subject string, cause error) error {
	return s.Transact(func(tx *Store) error {
		a, err := tx.Activity(task, subject)
		if err != nil {
			return err
		}
		a.FailingSince = stamp(a.FailingSince, tx.Now())
		a.Failures++
		a.Error = redact.Text(cause.Error())
		return tx.saveActivity(a)
	})
}

// ClearFailure drops what is recorded on a subject.
func (s *Store) ClearFailure(task, subject string) error {
	return s.delete("activities", dbx.HashExp{"id": activityID(task, subject)})
}

func (s *Store) saveActivity(a memory.Activity) error {
	id := activityID(a.Task, a.Subject)
	return s.put(id, &activityRow{id, a, date(a.Succeeded), date(a.FailingSince)})
}
