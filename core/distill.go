package core

import (
	"context"

	"jiyi/core/internal/distill/llmextract"
	"jiyi/core/internal/index"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/recall"
	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// setUpLanguageModel sets up the work that a language model does, or helps with.
func (c *Core) setUpLanguageModel() {
	c.meter = llm.NewMeter(c.store, c.home, c.config)
	c.tidier = tidy.New(c.store, c.meter, c.nearest, c.log)
	planner := llmextract.NewPlanner(c.store, c.meter)
	c.capture.Planner = planner
	c.distiller = llmextract.New(planner, c.log, llmextract.Deps{CatchUp: c.capture.Finish, Nearest: c.nearest})
}

// nearest returns a project's active memories that are closest to a text, whatever their age.
func (c *Core) nearest(ctx context.Context, project, text string, limit int) ([]memory.Memory, error) {
	req := index.Request{Projects: []string{project}, Texts: recall.SplitQueries(text), Filter: memory.Filter{State: memory.Active}, Limit: limit}
	ranking, err := c.index.Rank(ctx, req, 0)
	memories := make([]memory.Memory, len(ranking))
	for i, candidate := range ranking {
		memories[i] = candidate.Memory
	}
	return memories, err
}

// Distiller says what writes memories.
func (c *Core) Distiller() (d memory.Distiller, err error) {
	settings := c.meter.Settings()
	d.Provider, d.DailyCalls = settings.Provider, settings.DailyCalls
	if client, inUse := c.meter.Client(); inUse {
		d.Endpoint = client.Endpoint()
	}
	d.Today, err = c.store.UsageToday()
	return d, err
}

// Distill has the model distill a session again or, for "", every session that is
// waiting or has failed. It returns when that is done or has failed.
func (c *Core) Distill(ctx context.Context, session string) (report memory.Distilled, err error) {
	if err := c.requireModel(); err != nil {
		return report, err
	}
	if session == "" {
		report, err = c.distiller.Retry(ctx)
		return c.withFailures(ctx, report, err)
	}
	s, err := c.store.SessionByPrefix(session)
	if err != nil {
		return report, err
	}
	if report, err = c.distiller.Again(ctx, s); err != nil {
		return report, err
	}
	status, err := c.Distillation(ctx, s.ID)
	report.Dropped = status.Dropped
	if report.Failures = []memory.Distillation{}; status.Fault != "" {
		report.Failures = append(report.Failures, status)
	}
	return report, err
}

func (c *Core) requireModel() error {
	if _, inUse := c.meter.Client(); !inUse {
		return errNoModel()
	}
	return nil
}

func errNoModel() error {
	return memory.Errorf(memory.Invalid, "No model is set up to write memories. Choose one with `jiyi config set distill.provider claude`, or openai.")
}

// flushDistiller distills every session that is waiting for the model.
func (c *Core) flushDistiller(ctx context.Context) (memory.Distilled, error) {
	report, err := c.distiller.Drain(ctx)
	return c.withFailures(ctx, report, err)
}

func (c *Core) withFailures(ctx context.Context, report memory.Distilled, err error) (memory.Distilled, error) {
	report.Failures = []memory.Distillation{}
	if _, inUse := c.meter.Client(); err != nil || !inUse {
		return report, err
	}
	failed, err := c.store.FailedDistillations()
	for _, job := range failed {
		report.Failures = append(report.Failures, distillationOf(job, i18n.Of(ctx)))
	}
	return report, err
}

// Distillation returns the status of the model's work on a session, given by its full id.
func (c *Core) Distillation(ctx context.Context, session string) (memory.Distillation, error) {
	job, err := c.store.Distillation(session)
	return distillationOf(job, i18n.Of(ctx)), err
}

func distillationOf(job store.Distillation, lang i18n.Lang) memory.Distillation {
	d := memory.Distillation{Session: job.ID, Due: job.Due, Fault: job.Fault}
	dropped := memory.Dropped{}
	for reason, n := range job.Dropped {
		dropped[memory.DropReason(reason)] = n
	}
	if len(dropped) > 0 {
		d.Dropped = &dropped
	}
	if fault := llm.Fault(job.Fault); fault != "" {
		d.Problem = fault.Problem(lang)
	}
	return d
}

// PlanDistilling returns what it takes for the model to distill some sessions, given
// by their whole ids. Unless it is a preview, the model then starts on them.
func (c *Core) PlanDistilling(sessions []string, preview bool) (memory.Estimate, error) {
	if err := c.requireModel(); err != nil {
		return memory.Estimate{}, err
	}
	estimate, err := c.distiller.Estimate(sessions)
	if err != nil || preview {
		return estimate, err
	}
	return estimate, c.planNow(sessions)
}

func (c *Core) planNow(sessions []string) error {
	for _, id := range sessions {
		if err := c.distiller.Plan(id, true); err != nil {
			return err
		}
	}
	return nil
}
