// Package capture turns the sessions that hooks announce into exchanges and
// memories.
//
// A job from the queue only registers its session and marks it as watched. Watched
// sessions are then read from where they were left, a chunk at a time, and
// each chunk is stored in one transaction with the checkpoint after it. A kill at
// any moment therefore leaves everything stored exactly once.
package capture

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/config"
	"jiyi/internal/queue"
)

// The store's activities that capture keeps. Their subject is a session's id.
const (
	Task        = "capture"
	SkippedTask = "capture-skipped" // fails for a session with lines that could not be read
)

// followUps are the pauses between the rounds that follow a hook: the reply is
// often not on disk at Stop. After the last, nothing runs until the next hook.
var followUps = []time.Duration{time.Second, 5 * time.Second, 30 * time.Second, 2 * time.Minute}

// hookTime is the pause before the first round, so that it takes no core from the hook that asked for it.
const hookTime = 20 * time.Millisecond

// maxTries is how often a session may fail before it waits for its next hook, a
// flush or a restart.
const maxTries = 5

// retryInterval is how often any hook has those sessions tried again, since the
// cause may have been a full disk.
const retryInterval = 10 * time.Minute

// maxFinished is how many of a project's sessions Finish reads. A session that was killed stays
// watched for a month, and a briefing should not slow down as those add up.
const maxFinished = 20

// Planner plans the later distilling of a session by a language model.
type Planner interface {
	Plan(session string, paused bool) error
}

// Capturer captures sessions. It is safe for concurrent use.
type Capturer struct {
	// Planner, if it is set before Run, is told of each session that may have grown.
	// The job stays queued until that succeeds.
	Planner Planner

	store     *store.Store
	extractor distill.Extractor
	projects  *project.Resolver
	queue     queue.Queue
	config    *config.File
	log       *slog.Logger

	wake chan struct{}

	// lock is held for one job or one chunk at a time, so that a briefing
	// never waits for the whole of a long read. It guards the fields below.
	lock     chan struct{}
	tries    map[string]int // failed reads in a row, by session
	jobTries map[queue.Job]int
	seen     map[string]agent.TranscriptInfo // transcripts as they were when last read to their end
}

// New returns a Capturer that works while Run is running.
func New(s *store.Store, extractor distill.Extractor, projects *project.Resolver, q queue.Queue, settings *config.File, log *slog.Logger) *Capturer {
	return &Capturer{
		store: s, extractor: extractor, projects: projects, queue: q, config: settings, log: log,
		wake:     make(chan struct{}, 1),
		lock:     make(chan struct{}, 1),
		tries:    map[string]int{},
		jobTries: map[queue.Job]int{},
		seen:     map[string]agent.TranscriptInfo{},
	}
}

// Run captures in the background until ctx ends, starting with what was left
// from before.
func (c *Capturer) Run(ctx context.Context) {
	c.clearOldSkips()
	lastRetry := c.store.Now()
	for round := 0; ; round++ {
		catchUp := c.catchUp
		if now := c.store.Now(); now.Sub(lastRetry) > retryInterval {
			catchUp, lastRetry = c.Drain, now
		}
		if _, err := catchUp(ctx); err != nil && ctx.Err() == nil {
			c.log.Error("capture", "error", err)
		}
		var followUp <-chan time.Time
		if round < len(followUps) {
			followUp = time.After(followUps[round])
		}
		select {
		case <-followUp:
		case <-c.wake:
			round = -1
			time.Sleep(hookTime)
		case <-ctx.Done():
			c.lock <- struct{}{} // waits out a chunk that Finish has left running
			<-c.lock
			return
		}
	}
}

// Wake tells Run that the queue has a job.
func (c *Capturer) Wake() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Drain returns when every queued job and every watched session has been
// captured or has failed. It tries again those that had been given up on.
func (c *Capturer) Drain(ctx context.Context) (memory.CaptureReport, error) {
	err := c.withLock(ctx, func() error {
		clear(c.tries)
		clear(c.jobTries)
		return nil
	})
	if err != nil {
		return memory.CaptureReport{}, err
	}
	return c.catchUp(ctx)
}

// Finish captures what is waiting for one folder's project, ahead of other work.
// It returns when ctx ends, if that is sooner, and leaves the rest to Run.
func (c *Capturer) Finish(ctx context.Context, folder string) {
	defer c.Wake()
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := c.finish(ctx, folder); err != nil && ctx.Err() == nil {
			c.log.Error("capture before a briefing", "error", err)
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

func (c *Capturer) finish(ctx context.Context, folder string) error {
	if err := c.checkSettings(); err != nil {
		return err
	}
	here, err := c.projects.Locate(folder)
	if err != nil {
		return err
	}
	var report memory.CaptureReport
	jobsErr := c.takeJobs(ctx, &report, func(job queue.Job) bool {
		if _, err := adapters.Stat(job.Agent, job.Transcript); err != nil && job.Event == agent.SessionStart {
			return false // a new session has nothing to read, so its briefing need not wait for a write
		}
		there, err := c.projects.Locate(job.Folder)
		return err == nil && (there.Root == here.Root || here.Project.ID != "" && there.Project.ID == here.Project.ID)
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	p, err := c.projects.Find(folder)
	if memory.CodeOf(err) == memory.NotFound {
		return jobsErr
	}
	if err != nil {
		return err
	}
	sessions, err := c.store.LatestWatchedSessions(p.ID, maxFinished)
	if err != nil {
		return errors.Join(jobsErr, err)
	}
	return errors.Join(jobsErr, c.readEach(ctx, &report, sessions))
}

func (c *Capturer) catchUp(ctx context.Context) (memory.CaptureReport, error) {
	var report memory.CaptureReport
	if err := c.checkSettings(); err != nil {
		return report, err
	}
	jobsErr := c.takeJobs(ctx, &report, everyJob)
	sessions, err := c.store.WatchedSessions()
	if err != nil {
		return report, errors.Join(jobsErr, err)
	}
	err = errors.Join(jobsErr, c.readEach(ctx, &report, sessions))
	return report, err
}

func (c *Capturer) withLock(ctx context.Context, work func() error) error {
	select {
	case c.lock <- struct{}{}:
		defer func() { <-c.lock }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}

// settings returns the last good settings: `jiyi doctor` reports a broken file.
func (c *Capturer) settings() config.Capture {
	settings, _ := c.config.Load()
	return settings.Capture
}

// checkSettings returns an error while the config file does not say what may be captured.
// Jobs stay queued until it does, since a guess would either store or skip too much.
func (c *Capturer) checkSettings() error {
	if err := c.config.Check(config.CaptureTable); err != nil {
		return memory.Errorf(memory.Invalid, "Capture waits until the settings are corrected. %w", err)
	}
	return nil
}
