package cli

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

	"github.com/spf13/cobra"

	"jiyi/core/memory"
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
	lastCall        = 100 * time.Millisecond // for work that ignores its context
)

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "hook",
		Short:              a.lang.T("Handle a Claude Code hook, whose payload is on standard input"),
		DisableFlagParsing: true,
		Run:                func(cmd *cobra.Command, _ []string) { runHook(cmd.Context()) },
	}
}

// runHook prints one valid reply or nothing, in time, whatever goes wrong.
func runHook(ctx context.Context) {
	home, err := config.FindHome()
	if err != nil || os.Getenv("JIYI_DISABLE") == "1" {
		return
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // else a closed stdout ends the process with an error
	started := time.Now()

	hook, err := within(started.Add(captureDeadline), func() (claudecode.Hook, error) { return claudecode.ReadHook(os.Stdin) })
	if err == nil {
		deadline := started.Add(captureDeadline)
		if hook.Event == claudecode.SessionStart || hook.Event == claudecode.UserPromptSubmit {
			deadline = started.Add(injectDeadline)
		}
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		var reply []byte
		reply, err = within(deadline.Add(lastCall), func() ([]byte, error) { return answerHook(ctx, home, hook) })
		os.Stdout.Write(reply)
	}
	if err != nil {
		_, _ = within(time.Now().Add(lastCall), func() (bool, error) { return true, hookfault.Record(home, hook.Event, err) })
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

// answerHook may return both a reply and an error.
func answerHook(ctx context.Context, home config.Home, hook claudecode.Hook) ([]byte, error) {
	client := api.Client{Home: home}
	switch hook.Event {
	case claudecode.Stop, claudecode.PreCompact, claudecode.SessionEnd:
		queued := enqueue(home, hook)
		_, err := api.Wake.Call(ctx, client, api.Nothing{})
		return nil, errors.Join(queued, err)

	case claudecode.SessionStart:
		queued := enqueue(home, hook)
		reply, err := api.Inject.Call(ctx, client, momentOf(hook, memory.Trigger(hook.Source)))
		if err != nil && stuckForADay(home) {
			reply.Notices = []string{i18n.Of(ctx).T("jiyi has captured nothing for over a day. Run `jiyi doctor`.")}
		}
		return replyTo(hook, reply, errors.Join(queued, err))

	case claudecode.UserPromptSubmit:
		if !hook.Typed() {
			return nil, nil
		}
		reply, err := api.Inject.Call(ctx, client, momentOf(hook, memory.OnPrompt))
		return replyTo(hook, reply, err)
	}
	return nil, errors.New("jiyi does not handle this event")
}

func enqueue(home config.Home, hook claudecode.Hook) error {
	return queue.Open(home).Put(queue.Job{
		Session:    hook.Session,
		Event:      hook.Event,
		Transcript: hook.Transcript,
		Folder:     hook.Folder(),
		Attended:   hook.Attended,
		ClientPID:  hook.ClientPID,
		Endpoint:   claudecode.AgentConnection().EndpointID(),
		Time:       time.Now(),
	})
}

func momentOf(hook claudecode.Hook, trigger memory.Trigger) memory.InjectRequest {
	return memory.InjectRequest{
		Session:   hook.Session,
		Trigger:   trigger,
		Prompt:    hook.Prompt,
		Folder:    hook.ProjectDir,
		Cwd:       hook.Cwd,
		Attended:  hook.Attended,
		ClientPID: hook.ClientPID,
		LastReply: time.Now().Add(-time.Duration(hook.IdleFor * float64(time.Second))),
	}
}

func replyTo(hook claudecode.Hook, reply memory.Reply, cause error) ([]byte, error) {
	output, err := hook.Reply(reply.Context, strings.Join(reply.Notices, "\n"))
	return output, errors.Join(cause, err)
}

// stuckForADay reports whether no server has taken the queue's jobs for that long.
func stuckForADay(home config.Home) bool {
	jobs, _ := queue.Open(home).Pending() // those that can be read will do
	return slices.ContainsFunc(jobs, func(job queue.Job) bool { return time.Since(job.Time) > 24*time.Hour })
}
