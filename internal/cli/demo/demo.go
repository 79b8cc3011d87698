// Package demo plays sample sessions to a server, as agents and their hooks would.
package demo

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"time"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/api"
	"jiyi/internal/queue"
)

//go:embed sessions.toml
var script []byte

// turnLength is the time from one prompt of a session to the next.
const turnLength = 7 * time.Minute

type session struct {
	Agent                  memory.Agent // Codex, or none for Claude Code
	Project, Branch, Title string
	HoursAgo               int    `toml:"hours_ago"`
	Reviewed               bool   // the user has kept its memories
	Turns                  []turn `toml:"turn"`
}

type turn struct {
	Prompt, Answer string
	Command        string   // one that failed; by default, the tests
	Error          string   // what it printed
	Worked         string   // the command that then did the job
	Files, Removes []string // relative to the project
}

// Play makes the sample projects under root, runs their sessions, and returns
// the folder of the project that was worked on last.
func Play(ctx context.Context, client api.Client, root string) (folder string, err error) {
	var samples struct{ Session []session }
	if err := toml.Unmarshal(script, &samples); err != nil {
		return "", err
	}
	for _, s := range samples.Session {
		folder = filepath.Join(root, s.Project)
		if err := s.play(ctx, client, folder); err != nil {
			return "", err
		}
	}
	_, err = api.Tidy.Call(ctx, client, api.Project{Project: folder})
	return folder, err
}

func (s session) play(ctx context.Context, client api.Client, folder string) error {
	t := newTranscript(s, folder)
	if err := writeFile(filepath.Join(folder, ".git", "HEAD"), "ref: refs/heads/"+t.branch+"\n"); err != nil {
		return err
	}
	job := queue.Job{Agent: s.Agent, Session: t.session, Transcript: client.Home.Path("transcripts", t.session+".jsonl"), Folder: folder, Attended: true}
	announce := func(event agent.EventKind) error {
		job.Event, job.Time = event, t.now
		if err := queue.Open(client.Home).Put(job); err != nil {
			return err
		}
		_, err := api.Flush.Call(ctx, client, api.Nothing{})
		return err
	}
	inject := func(trigger memory.Trigger, prompt string) error {
		_, err := api.Inject.Call(ctx, client, memory.InjectRequest{
			Agent: s.Agent, Session: t.session, Trigger: trigger, Prompt: prompt, Folder: folder, Attended: true, Time: t.now,
		})
		return err
	}

	if err := announce(agent.SessionStart); err != nil {
		return err
	}
	if err := inject(memory.OnStartup, ""); err != nil {
		return err
	}
	for _, turn := range s.Turns {
		if err := inject(memory.OnPrompt, turn.Prompt); err != nil {
			return err
		}
		if err := turn.changeFiles(folder); err != nil {
			return err
		}
		t.add(turn)
		t.now = t.now.Add(turnLength)
	}
	if err := s.saveTranscript(job.Transcript, t); err != nil {
		return err
	}
	if err := announce(agent.SessionEnd); err != nil || !s.Reviewed {
		return err
	}
	return keepMemories(ctx, client, t.session)
}

func (s session) saveTranscript(path string, t *transcript) error {
	if s.Agent == memory.Codex {
		return saveRecords(path, t.codexRecords(s.Turns))
	}
	return saveRecords(path, t.records)
}

func (t turn) changeFiles(folder string) error {
	for _, file := range t.Files {
		if err := writeFile(filepath.Join(folder, file), ""); err != nil {
			return err
		}
	}
	for _, file := range t.Removes {
		if err := os.Remove(filepath.Join(folder, file)); err != nil {
			return err
		}
	}
	return nil
}

// keepMemories does what Review's "Keep" does. Progress is left for tidying to retire.
func keepMemories(ctx context.Context, client api.Client, session string) error {
	memories, err := api.ListMemories.Call(ctx, client, memory.Filter{Session: session})
	if err != nil {
		return err
	}
	keep := api.Update{Update: memory.Update{Reviewed: new(true)}}
	for _, m := range memories {
		if m.Kind != memory.Progress {
			keep.IDs = append(keep.IDs, m.ID)
		}
	}
	_, err = api.UpdateMemories.Call(ctx, client, keep)
	return err
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}
