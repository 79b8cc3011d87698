package importer

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// ClaudeMem imports claude-mem's observations and session summaries. The
// request's path is its database, or the folder that holds that.
func (im *Importer) ClaudeMem(ctx context.Context) (memory.Imported, error) {
	path := im.Request.Path
	if isFolder(path) {
		path = filepath.Join(path, "claude-mem.db")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return memory.Imported{}, errNothingAt(path)
	}
	// The copy is not redacted, so it stays out of the data folder and its backups.
	dir, err := os.MkdirTemp("", "jiyi-import-")
	if err != nil {
		return memory.Imported{}, err
	}
	defer os.RemoveAll(dir)
	copied, err := snapshot(path, dir)
	if err != nil {
		return memory.Imported{}, errUnreadable(err)
	}
	db, err := openClaudeMemDB(copied)
	if err != nil {
		return memory.Imported{}, err
	}
	defer db.Close()
	if columns, err := db.columns(ctx, "observations"); err != nil || !slices.Contains(columns, "project") {
		return memory.Imported{}, memory.Errorf(memory.Invalid, "%s is damaged, or not a claude-mem database with a table of observations. Name its claude-mem.db.", path)
	}
	c := claudeMem{Importer: im, db: db, names: map[string]bool{}}
	return im.run(ctx, func() error { return c.read(ctx) })
}

type claudeMem struct {
	*Importer
	db          claudeMemDB
	scope       *scope
	folderHints folderHints
	names       map[string]bool // its projects' names, and whether each is in scope
	progress    memory.ImportProgress
}

func (c *claudeMem) read(ctx context.Context) (err error) {
	if c.scope, err = c.requestedScope(); err != nil {
		return err
	}
	if c.folderHints, err = c.findFolderHints(ctx); err != nil {
		return err
	}
	c.progress.Total = c.db.count(ctx, "observations") + c.db.count(ctx, "session_summaries")
	if err := c.readObservations(ctx); err != nil {
		return err
	}
	if err := c.readSummaries(ctx); err != nil {
		return err
	}
	anyInScope := slices.Contains(slices.Collect(maps.Values(c.names)), true)
	if len(c.names) > 0 && !anyInScope {
		return memory.Errorf(memory.NotFound, "claude-mem has nothing for this project. Its projects are: %s. Without --project, all are imported.",
			strings.Join(slices.Sorted(maps.Keys(c.names)), ", "))
	}
	return nil
}

// rowColumns returns the given columns, and those that observations and summaries share.
func rowColumns(more ...string) []string {
	return append(more, "id", "memory_session_id", "project", "merged_into_project", "files_read", "created_at", "created_at_epoch")
}

func (c *claudeMem) readObservations(ctx context.Context) error {
	columns := rowColumns("type", "title", "subtitle", "narrative", "text", "facts", "concepts", "files_modified")
	for r, err := range c.db.records(ctx, "observations", columns...) {
		if err != nil {
			return errUnreadable(err)
		}
		if err := c.addRow(ctx, "observations", r, observation(r)); err != nil {
			return err
		}
	}
	return nil
}

// readSummaries imports summaries as progress notes. A session's last one supersedes its others.
func (c *claudeMem) readSummaries(ctx context.Context) error {
	const table = "session_summaries"
	last := map[string]string{}
	for r, err := range c.db.records(ctx, table, rowColumns()...) {
		if err != nil {
			return errUnreadable(err)
		}
		last[r["memory_session_id"]] = rowID(table, r)
	}
	columns := rowColumns("request", "investigated", "learned", "completed", "next_steps", "notes", "files_edited")
	for r, err := range c.db.records(ctx, table, columns...) {
		if err != nil {
			return errUnreadable(err)
		}
		e := summary(r)
		if id := last[r["memory_session_id"]]; id != rowID(table, r) {
			e.State, e.SupersededBy = memory.Superseded, id
		}
		if err := c.addRow(ctx, table, r, e); err != nil {
			return err
		}
	}
	return nil
}

// rowID derives a memory's id from a row, but not from its project or session, which claude-mem may rewrite.
func rowID(table string, r record) string {
	return derivedID("claude-mem", table, r["id"], cmp.Or(r["created_at_epoch"], r["created_at"]))
}

func (c *claudeMem) addRow(ctx context.Context, table string, r record, e entry) error {
	c.progress.Done++
	c.OnProgress(c.progress)
	e.ID, e.position = rowID(table, r), position{name: table + " " + r["id"]}
	e.Session = c.folderHints.sessions[r["memory_session_id"]]
	name := projectName(r)
	to, wanted := c.projectRefOf(name, e.Session)
	c.names[name] = c.names[name] || wanted
	if !wanted {
		return nil
	}
	switch {
	case name == "observer-sessions":
		c.report.skip(e.position, i18n.Messagef("It is claude-mem's own background work."))
	case e.Body == "":
		c.report.skip(e.position, i18n.Messagef("It holds no text."))
	case c.folderHints.forgotten[e.Session]:
		c.report.skip(e.position, i18n.Messagef("You erased it for good."))
	default:
		e.Files = relativeFiles(e.Files, c.folderHints.roots[name])
		return c.add(ctx, e, to)
	}
	return nil
}
