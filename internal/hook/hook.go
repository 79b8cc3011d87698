// Package hook answers one firing of an agent's hook, for both `jiyi hook` and jiyi-hook.
// Every hook pays for initialising what this package imports, so it imports little.
package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/hookfault"
	"jiyi/internal/i18n"
	"jiyi/internal/queue"
)

// A hook ends within two seconds if it injects, and one if it captures. These
// leave time for the process to start and exit.
const (
	injectDeadline  = 1700 * time.Millisecond
	captureDeadline = 750 * time.Millisecond
	gracePeriod     = 100 * time.Millisecond // for work that ignores its context
)

// Run reads a payload on standard input, and prints one valid reply or nothing, in time,
// whatever goes wrong.
func Run(args []string) {
	ctx := i18n.WithLang(context.Background(), i18n.FromEnv())
	name, env, flags := agent.ParseHookArgs(args)
	for variable, value := range env {
		_ = os.Setenv(variable, value) // fails only for a malformed name
	}
	home, err := config.FindHome()
	if err != nil || os.Getenv("JIYI_DISABLE") == "1" {
		return
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // else a closed stdout ends the process with an error
	started := time.Now()

	var event agent.Event
	adapter, err := adapters.For(name)
	if err == nil {
		event, err = within(started.Add(captureDeadline), func() (agent.Event, error) { return adapter.ReadEvent(os.Stdin) })
	}
	if slices.Contains(flags, "--plugin") && claudecode.HasOwnHook(event.Name) {
		return
	}
	if err == nil {
		deadline := started.Add(captureDeadline)
		if event.Kind == agent.SessionStart || event.Kind == agent.Prompt {
			deadline = started.Add(injectDeadline)
		}
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		var output []byte
		output, err = within(deadline.Add(gracePeriod), func() ([]byte, error) {
			reply, cause := handleEvent(ctx, home, adapter.Name(), event)
			output, err := adapter.FormatReply(event, reply)
			return output, errors.Join(cause, err)
		})
		os.Stdout.Write(output)
	}
	if err != nil {
		_, _ = within(time.Now().Add(gracePeriod), func() (bool, error) { return true, hookfault.Record(home, event.Name, err) })
	}
}

// within runs work, and turns its panic or its lateness into an error.
func within[Result any](deadline time.Time, work func() (Result, error)) (Result, error) {
	type outcome struct {
		result Result
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if cause := recover(); cause != nil {
				o.err = fmt.Errorf("panic: %v", cause)
			}
			done <- o
		}()
		o.result, o.err = work()
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-time.After(time.Until(deadline)):
		var nothing Result
		return nothing, errors.New("it ran out of time")
	}
}

// handleEvent may return both a reply and an error.
func handleEvent(ctx context.Context, home config.Home, name memory.Agent, event agent.Event) (memory.Reply, error) {
	client := api.Client{Home: home, TrySocket: true}
	inject := func(trigger memory.Trigger) (memory.Reply, error) {
		req := injectRequest(name, event, trigger)
		req.Deadline, _ = ctx.Deadline()
		return api.Inject.Call(ctx, client, req)
	}
	injectMidTurn := func(trigger memory.Trigger) (memory.Reply, error) {
		client.NoStart = true
		reply, err := inject(trigger)
		if errors.Is(err, api.ErrNotRunning) {
			err = nil // the next prompt starts it, or reports why it cannot
		}
		return reply, err
	}
	wake := func() error {
		_, err := api.Wake.Call(ctx, client, api.Nothing{})
		return err
	}
	switch event.Kind {
	case agent.SessionStart:
		var reply memory.Reply
		err := withJob(home, name, event, func() (err error) {
			if reply, err = inject(event.Start); err != nil && stuckForADay(home) {
				reply.Notices = []string{i18n.Of(ctx).T("jiyi has captured nothing for over a day. Run `jiyi doctor`.")}
			}
			return err
		})
		return reply, err
	case agent.Prompt:
		if event.Start != "" {
			return briefAndAnswer(ctx, home, name, event)
		}
		return inject(memory.OnPrompt)
	case agent.Launch:
		return memory.Reply{}, wake()
	case agent.ToolCalls:
		if len(event.Calls) == 0 {
			return memory.Reply{}, nil
		}
		return injectMidTurn(memory.OnTool)
	case agent.SubagentStart:
		return injectMidTurn(memory.OnSubagent)
	case agent.Stop, agent.Compaction, agent.SessionEnd:
		return memory.Reply{}, withJob(home, name, event, wake)
	case agent.Ignored:
		return memory.Reply{}, nil
	}
	return memory.Reply{}, errors.New("jiyi does not handle this event")
}

// briefAndAnswer handles a prompt that is also the agent's first chance to take a briefing.
func briefAndAnswer(ctx context.Context, home config.Home, name memory.Agent, prompt agent.Event) (memory.Reply, error) {
	start := prompt
	start.Kind, start.Prompt, prompt.Start = agent.SessionStart, "", ""
	briefing, startErr := handleEvent(ctx, home, name, start)
	reply, err := handleEvent(ctx, home, name, prompt)
	return memory.Reply{
		Context: strings.TrimSpace(briefing.Context + "\n" + reply.Context),
		Notices: append(briefing.Notices, reply.Notices...),
	}, errors.Join(startErr, err)
}

// withJob queues an event's job, and then calls the server. An fsync would double a hook's
// time, and a running server stores the job at once, so the job is synced only if no server answers.
func withJob(home config.Home, name memory.Agent, event agent.Event, call func() error) error {
	job := queue.Job{
		Agent:      name,
		Session:    event.Session,
		Event:      event.Kind,
		Transcript: event.Transcript,
		Folder:     event.StartFolder(),
		Attended:   event.Attended,
		ClientPID:  event.ClientPID,
		Endpoint:   event.Endpoint,
		Time:       time.Now(),
	}
	queueErr := queue.Open(home).PutUnsynced(job)
	if err := call(); err != nil {
		return errors.Join(queue.Open(home).Put(job), err)
	}
	return queueErr
}

func injectRequest(name memory.Agent, event agent.Event, trigger memory.Trigger) memory.InjectRequest {
	return memory.InjectRequest{
		Agent:      name,
		Session:    event.Session,
		Trigger:    trigger,
		Prompt:     event.Prompt,
		PromptID:   event.PromptID,
		SubagentID: event.SubagentID,
		Batch:      new(memory.ToolBatch(event.Calls)),
		Folder:     event.Folder,
		Cwd:        event.Cwd,
		Attended:   event.Attended,
		ClientPID:  event.ClientPID,
		LastReply:  event.LastReply,

		LacksMidTurnHooks: event.LacksMidTurnHooks,
	}
}

// stuckForADay reports whether no server has taken the queue's jobs for that long.
func stuckForADay(home config.Home) bool {
	jobs, _ := queue.Open(home).Pending() // those that can be read will do
	return slices.ContainsFunc(jobs, func(job queue.Job) bool { return time.Since(job.Time) > 24*time.Hour })
}
