package core

import (
	"errors"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// checkDistiller names the endpoint in use, and each kind of fault that holds sessions up.
func (c *Core) checkDistiller(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "distiller", Name: lang.T("Distiller")}
	status, err := c.Distiller()
	if err != nil {
		return unreadable(check, lang, err)
	}
	client, inUse := c.meter.Client()
	if !inUse {
		return []memory.Check{check.Pass(status.Summary(lang))}
	}
	checks := []memory.Check{check.Pass(status.Summary(lang))}
	if fault, ok := errors.AsType[llm.Fault](client.Check()); ok {
		checks[0] = check.Fail(status.Endpoint+": "+fault.Cause(lang), fault.Remedy(lang))
	}

	failed, err := c.store.FailedDistillations()
	if err != nil {
		return unreadable(check, lang, err)
	}
	held := map[string]int{}
	for _, job := range failed {
		held[job.Fault]++
	}
	for _, job := range failed {
		if n, fault := held[job.Fault], llm.Fault(job.Fault); n > 0 {
			held[job.Fault], check.ID = 0, "distiller_"+job.Fault
			checks = append(checks, check.Warn(
				lang.N(n, "%d session has only the rules' memories.", "%d sessions have only the rules' memories.")+" "+fault.Cause(lang),
				fault.Remedy(lang)+" "+lang.T("`jiyi distill` tries again now.")))
		}
	}
	return checks
}

// checkTidy returns a check only if automatic tidying has failed.
func (c *Core) checkTidy(lang i18n.Lang) []memory.Check {
	last, err := c.store.Activity(tidy.Task, "")
	if err != nil || last.Failures == 0 {
		return nil // checkStore reports a store that cannot be read
	}
	check := memory.Check{ID: "tidy", Name: lang.T("Tidy")}
	return []memory.Check{check.Warn(when(last.FailingSince)+" "+last.Error, lang.T("Run `jiyi tidy` to see whether it still fails."))}
}
