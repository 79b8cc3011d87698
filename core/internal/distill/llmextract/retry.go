package llmextract

import (
	"errors"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
)

// failure is how an attempt at a session failed. The zero value is a success.
type failure struct {
	fault      llm.Fault
	retryAfter time.Duration // what the provider asked for, or 0
	setup      string        // the meter's SetupID at the attempt
}

// record notes the failure on a job, and plans the next attempt if there is to be one.
func (f failure) record(job *store.Distillation, now time.Time) {
	if isLimit(llm.Fault(job.Fault)) && !isLimit(f.fault) {
		job.Attempts = 0 // waiting out a limit uses up no attempts
	}
	job.Fault, job.Setup, job.Due = string(f.fault), f.setup, time.Time{}
	switch pauses := []time.Duration{5 * time.Minute, time.Hour}; {
	case f.fault == "":
		job.Attempts = 0
	case f.fault == llm.Offline:
		job.Due = now.Add(pauses[0])
	case f.fault == llm.DailyCapReached:
		year, month, day := now.Local().Date()
		job.Due = time.Date(year, month, day+1, 0, 0, 0, 0, time.Local)
	case isLimit(f.fault):
		job.Due = now.Add(f.pause(backoff(time.Minute, job.Attempts), job.Attempts))
		job.Attempts++
	case f.fault.Temporary() && job.Attempts < len(pauses):
		job.Due = now.Add(f.pause(pauses[job.Attempts], job.Attempts))
		job.Attempts++
	default:
		job.Attempts++
	}
}

// isLimit reports whether a fault costs nothing and may last for days, so that it
// is retried without end.
func isLimit(fault llm.Fault) bool { return fault == llm.RateLimited || fault == llm.NoBalance }

// pause is what the provider asked for, or else the fallback. It grows with the
// attempts, in case the provider asks for a second each time.
func (f failure) pause(fallback time.Duration, attempts int) time.Duration {
	const maxPause = 8 * 24 * time.Hour // past a weekly limit
	if f.retryAfter == 0 {
		return fallback
	}
	return min(max(f.retryAfter, backoff(time.Second, attempts)), maxPause)
}

// backoff doubles a pause with each attempt, up to an hour.
func backoff(first time.Duration, attempts int) time.Duration {
	return min(first<<min(attempts, 12), time.Hour)
}

// resumeFixed plans for now the failed sessions whose cause the user has since
// addressed, by another setup or a higher cap. It returns whether any has failed.
func (d *Distiller) resumeFixed() (anyFailed bool, err error) {
	failed, err := d.store.FailedDistillations()
	if err != nil || len(failed) == 0 {
		return false, err
	}
	capErr := d.meter.CheckCap()
	if capErr != nil && !errors.Is(capErr, llm.DailyCapReached) {
		return true, capErr
	}
	setup := d.meter.SetupID()
	return true, d.resume(failed, func(job store.Distillation) bool {
		if llm.Fault(job.Fault) == llm.DailyCapReached {
			return capErr == nil
		}
		return job.Setup != setup
	})
}

// resumeAfterSuccess plans for now the sessions held by a fault that a successful
// call has shown to be over, such as a missing login.
func (d *Distiller) resumeAfterSuccess() error {
	failed, err := d.store.FailedDistillations()
	if err != nil {
		return err
	}
	return d.resume(failed, func(job store.Distillation) bool {
		fault := llm.Fault(job.Fault)
		return fault.AffectsAllCalls() && fault != llm.DailyCapReached
	})
}

// resume plans the chosen jobs for now, with all of their attempts.
func (d *Distiller) resume(jobs []store.Distillation, chosen func(store.Distillation) bool) error {
	now := d.store.Now()
	for _, job := range jobs {
		if !chosen(job) {
			continue
		}
		err := d.store.UpdateDistillation(job.ID, func(job *store.Distillation) {
			if job.Fault != "" && chosen(*job) { // an attempt may have ended meanwhile
				job.Due, job.Attempts = now, 0
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
