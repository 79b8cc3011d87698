package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"slices"

	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/index"
	"jiyi/core/internal/inject"
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/rank"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// A writer stores the memories of a set's session, which is numbered from 1.
type writer func(dir scratch, s set, number int, project string) error

// recallExamples plays a set through the injector twice: with the key's facts as
// its memories, and with those that the rules write.
func recallExamples(s set) (map[string][]example, error) {
	examples := map[string][]example{}
	for _, write := range []writer{writeFacts, writeByRules} {
		if err := play(s, write, examples); err != nil {
			return nil, err
		}
	}
	return examples, nil
}

// minMatch leaves out the many pairs that are far from any threshold, which would decide the fit.
const minMatch = -1

// play adds an example for each pair that the injector scores. It is positive if the session wants the memory.
func play(s set, write writer, examples map[string][]example) error {
	ctx := context.Background()
	dir, err := openScratch()
	if err != nil {
		return err
	}
	defer dir.close()
	p, err := dir.projects.Ensure(string(dir.home))
	if err != nil {
		return err
	}
	ix := index.New(dir.store, slog.Default())
	ix.UseModel(os.Getenv("JIYI_CACHE"), config.Default().Embeddings.Model)
	if status := ix.Status(ctx); !status.Ready {
		return errors.New(status.Problem)
	}
	var at turnID
	log := inject.NewLog(dir.store, dir.projects, dir.capturer(nil).Redactor, slog.Default())
	injector := inject.New(inject.Deps{
		Home: dir.home, Config: config.Open(dir.home), Store: dir.store, Index: ix, Projects: dir.projects, Log: log,
		Instructions: instructions.NewCache(),
		OnScore: func(pair rank.Pair) {
			if pair.Model != rank.Read && pair.Match < minMatch {
				return
			}
			model := string(pair.Model)
			examples[model] = append(examples[model], example{pair.Features(), s.wanted(pair.Memory.Text(), at)})
		},
	})
	for i, session := range s.sessions {
		for _, e := range session.events() {
			at, e.Session = turnID{i + 1, e.turn}, session.ID
			if _, err := injector.Inject(ctx, p, e.InjectRequest); err != nil {
				return err
			}
		}
		if err := write(dir, s, i+1, p.ID); err != nil {
			return err
		}
		if err := ix.Flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func writeByRules(dir scratch, s set, number int, _ string) error {
	return dir.capture(dir.capturer(rules.New(dir.store)), s.sessions[number-1], string(dir.home))
}

// writeFacts stores the facts that a session states first, and supersedes those that they replace.
func writeFacts(dir scratch, s set, number int, project string) error {
	stated := slices.DeleteFunc(slices.Clone(s.Facts), func(f fact) bool { return f.Turns[0].session != number })
	for _, f := range stated {
		m := memory.Memory{ID: f.ID, Project: project, Kind: f.Kind, Body: f.Text, Files: f.Files, Created: s.sessions[number-1].end()}
		if _, err := dir.store.SaveMemory(m, memory.ByImport); err != nil {
			return err
		}
	}
	for _, f := range stated {
		replaced, err := dir.store.Memory(f.Replaces)
		if err != nil {
			continue // it replaces none
		}
		replaced.State = memory.Superseded
		if _, err := dir.store.SaveMemory(replaced, memory.ByImport); err != nil {
			return err
		}
	}
	return nil
}
