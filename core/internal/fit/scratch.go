package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"jiyi/core/internal/capture"
	"jiyi/core/internal/distill"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/internal/config"
	"jiyi/internal/queue"
)

// scratch is a data folder for one run through a set.
type scratch struct {
	home     config.Home
	store    *store.Store
	projects *project.Resolver
}

func openScratch() (scratch, error) {
	dir, err := os.MkdirTemp("", "jiyi-fit-")
	if err != nil {
		return scratch{}, err
	}
	db, err := store.Open(filepath.Join(dir, "data"))
	return scratch{config.Home(dir), db, project.NewResolver(db)}, err
}

func (s scratch) close() error {
	return errors.Join(s.store.Close(), os.RemoveAll(string(s.home)))
}

func (s scratch) capturer(extractor distill.Extractor) *capture.Capturer {
	return capture.New(s.store, extractor, s.projects, queue.Open(s.home), config.Open(s.home), slog.Default())
}

// capture writes a session's transcript and captures it, into the project of a folder if one is given.
func (s scratch) capture(c *capture.Capturer, session session, folder string) error {
	var transcript []byte
	for _, record := range session.Records {
		transcript = append(append(transcript, record...), '\n')
	}
	path := s.home.Path(session.ID + ".jsonl")
	if err := os.WriteFile(path, transcript, 0o600); err != nil {
		return err
	}
	_, err := c.Transcript(context.Background(), path, folder)
	return err
}
