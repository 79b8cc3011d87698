package core

import (
	"slices"
	"time"

	"jiyi/core/internal/capture"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
	"jiyi/internal/queue"
)

func (c *Core) checkCapture(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "last_capture", Name: lang.T("Last capture")}
	last, err := c.store.Activity(capture.Task, "")
	switch {
	case err != nil:
		return unreadable(check, lang, err)
	case !c.settings().Capture.Auto:
		check = check.Warn(lang.T("Automatic capture is off."), lang.T("Run `jiyi capture` in a project, or `jiyi config set capture.auto true`."))
	case last.Succeeded.IsZero():
		check = check.Warn(lang.T("Nothing has been captured yet."), lang.T("Finish a turn in your agent, or bring in past sessions with `jiyi import --from transcripts`."))
	default:
		check = check.Pass(when(last.Succeeded))
	}
	checks := []memory.Check{check}

	if count, detail := c.failures(capture.Task); count > 0 {
		checks = append(checks, memory.Check{ID: "capture_failures", Name: lang.T("Capture")}.Fail(
			lang.N(count, "%d session cannot be read", "%d sessions cannot be read")+": "+detail,
			lang.T("Fix the cause, then run `jiyi flush` to try again.")))
	}
	if count, detail := c.failures(capture.SkippedTask); count > 0 {
		checks = append(checks, memory.Check{ID: "capture_skipped", Name: lang.T("Capture")}.Warn(
			lang.N(count, "%d session had lines skipped", "%d sessions had lines skipped")+": "+detail,
			lang.T("The rest was read. Add what those lines said with `jiyi add`, if it matters.")))
	}
	return append(checks, c.checkTranscripts(lang)...)
}

// checkTranscripts fails when sessions have prompts and their transcripts yield none.
func (c *Core) checkTranscripts(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "capture_empty", Name: lang.T("Capture")}
	empty, err := capture.EmptySessions(c.store)
	if err != nil {
		return unreadable(check, lang, err)
	}
	if len(empty) == 0 {
		return nil
	}
	return []memory.Check{check.Fail(
		lang.N(len(empty), "%d session had prompts, and no exchange was found in its transcript", "%d sessions had prompts, and no exchange was found in their transcripts")+": "+empty[0].Transcript,
		lang.T("Your agent's transcript format may have changed. Upgrade jiyi, then run `jiyi capture` in the project to read those sessions again."))}
}

// failures returns on how many subjects a task is failing, and the latest of them.
func (c *Core) failures(task string) (count int, latest string) {
	failing, _ := c.store.Failures(task) // checkStore reports a store that cannot be read
	if len(failing) == 0 {
		return 0, ""
	}
	last := failing[len(failing)-1]
	return len(failing), when(last.FailingSince) + " " + memory.ShortID(last.Subject) + ": " + last.Error
}

func (c *Core) checkQueue(lang i18n.Lang) []memory.Check {
	const patience = 10 * time.Minute
	check := memory.Check{ID: "queue", Name: lang.T("Queue")}
	jobs, err := queue.Open(c.home).Pending()
	waiting := lang.N(len(jobs), "%d job waiting", "%d jobs waiting")
	switch {
	case err != nil:
		check = check.Fail(lang.Error(err), lang.T("Make the data folder yours to read and write."))
	case slices.ContainsFunc(jobs, func(job queue.Job) bool { return c.store.Now().Sub(job.Time) > patience }):
		check = check.Warn(waiting, lang.T("Run `jiyi flush` to see what blocks them."))
	default:
		check = check.Pass(waiting)
	}
	return []memory.Check{check}
}
