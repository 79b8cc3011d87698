package core

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/importer"
	"jiyi/core/memory"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/i18n"
)

// Import imports past sessions, auto memory or a claude-mem database. What was
// stored before an error stays, and a second run completes it.
func (c *Core) Import(ctx context.Context, request memory.Import) (memory.Imported, error) {
	if strings.HasPrefix(request.Path, "~/") {
		request.Path = c.home.Resolve(request.Path)
	}
	if request.From == memory.FromTranscripts && request.Path == "" {
		request.History = cmp.Or(request.History, &memory.History{Paths: adapters.HistoryPaths()})
	} else {
		request.Path = filepath.Clean(request.Path)
		request.History = &memory.History{Paths: []string{request.Path}}
	}
	if slices.ContainsFunc(request.History.Paths, func(path string) bool { return !filepath.IsAbs(path) }) {
		return memory.Imported{}, memory.Errorf(memory.Invalid, "Give the absolute path of the place to import from.")
	}
	if err := c.requireModel(); request.Distill && err != nil {
		return memory.Imported{}, err
	}
	return c.runImport(request, func(im *importer.Importer) (memory.Imported, error) {
		switch request.From {
		case memory.FromTranscripts:
			return im.Transcripts(ctx, c.capture)
		case memory.FromAutoMemory:
			return im.AutoMemory(ctx)
		case memory.FromClaudeMem:
			return im.ClaudeMem(ctx)
		}
		return memory.Imported{}, memory.Errorf(memory.Invalid, "%q is not a source. Use transcripts, auto-memory or claude-mem.", request.From)
	})
}

// ImportLines is Import for a stream of JSON Lines.
func (c *Core) ImportLines(ctx context.Context, request memory.Import, lines io.Reader) (memory.Imported, error) {
	request.From = memory.FromLines
	return c.runImport(request, func(im *importer.Importer) (memory.Imported, error) { return im.Lines(ctx, lines) })
}

func (c *Core) runImport(request memory.Import, run func(*importer.Importer) (memory.Imported, error)) (memory.Imported, error) {
	if request.Project != "" {
		if _, err := c.Project(request.Project); err != nil {
			return memory.Imported{}, err
		}
	}
	defer c.imports.Delete(request.Ticket)
	return run(&importer.Importer{
		Store: c.store, Projects: c.projects, Request: request,
		OnProgress: func(to memory.ImportProgress) { c.imports.Store(request.Ticket, to) },
	})
}

// ImportProgress says how far the import with that ticket has got. It is zero
// unless that is running.
func (c *Core) ImportProgress(ticket string) memory.ImportProgress {
	stored, _ := c.imports.Load(ticket)
	advance, _ := stored.(memory.ImportProgress)
	return advance
}

// Export writes memories out. A request that is refused writes nothing.
func (c *Core) Export(ctx context.Context, request memory.Export, w io.Writer) error {
	projects, err := c.exported(request.Project)
	if err != nil {
		return err
	}
	switch request.Format {
	case memory.JSONLines, "":
		return importer.WriteLines(w, c.store, projects)
	case memory.Markdown:
		return importer.WriteMarkdown(w, c.store, projects, i18n.Of(ctx))
	}
	return memory.Errorf(memory.Invalid, "%q is not a format. Use jsonl or markdown.", request.Format)
}

// exported returns the project that is named, or else all, the global one included.
func (c *Core) exported(name string) ([]memory.Project, error) {
	if name != "" {
		p, err := c.Project(name)
		return []memory.Project{p}, err
	}
	projects, err := c.store.Projects()
	if err != nil {
		return nil, err
	}
	global, err := c.store.Project(memory.Global)
	return append(projects, global), err
}
