package importer

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// places is the evidence for where claude-mem's projects are. It knows each
// only by the last element of its root.
type places struct {
	sessions  map[string]string   // from its session ids to Claude Code's
	forgotten map[string]bool     // by Claude Code's session id
	ranIn     map[string]string   // likewise, to a root
	roots     map[string][]string // by project name, those that its sessions ran in
	known     []string            // the folders of jiyi's projects
}

// projectName counts a worktree's rows to its main repository.
func projectName(r record) string {
	name, _, _ := strings.Cut(cmp.Or(r["merged_into_project"], r["project"]), "/")
	return cmp.Or(name, "unknown-project")
}

func (c *claudeMem) findPlaces(ctx context.Context) (p places, err error) {
	p = places{sessions: map[string]string{}, forgotten: map[string]bool{}, ranIn: map[string]string{}, roots: map[string][]string{}}
	note := func(r record, cwd string) {
		name := projectName(r)
		if root := c.rootNamed(name, cwd); root != "" {
			p.ranIn[r["content_session_id"]] = root
			if !slices.Contains(p.roots[name], root) {
				p.roots[name] = append(p.roots[name], root)
			}
		}
	}
	for r, err := range c.db.records(ctx, "tool_uses", "project", "content_session_id", "cwd") {
		if err != nil {
			return p, unreadable(err)
		}
		note(r, r["cwd"])
	}
	for r, err := range c.db.records(ctx, "sdk_sessions", "project", "content_session_id", "memory_session_id") {
		if err != nil {
			return p, unreadable(err)
		}
		p.sessions[r["memory_session_id"]] = r["content_session_id"]
		if session, err := c.Store.Session(r["content_session_id"]); err == nil {
			p.forgotten[session.ID] = session.Forgotten
			note(r, session.Folder)
		}
	}
	delete(p.ranIn, "")
	p.known, err = c.knownFolders()
	return p, err
}

// rootNamed returns the folder at or above cwd that gave a project its name.
func (c *claudeMem) rootNamed(name, cwd string) string {
	if !filepath.IsAbs(cwd) {
		return ""
	}
	for dir := c.locate(cwd).Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == name {
			return dir
		}
	}
	return ""
}

// ownerOf returns where a row belongs, and whether the request wants it. Under
// a requested project go the rows of its name, unless they are another folder's.
func (c *claudeMem) ownerOf(name, session string) (owner, bool) {
	folder := c.folderOf(name, session)
	if c.only != nil {
		namesake := slices.ContainsFunc(c.only.folders, func(f string) bool { return filepath.Base(f) == name })
		return named(c.Request.Project), folder != "" && c.wants(c.only, folder) || namesake && !isFolder(folder)
	}
	if folder == "" {
		return owner{unknown: name}, true
	}
	return owner{folder: folder}, true
}

// folderOf goes by where sessions ran. Where that is unknown or gone, it takes
// the one project of that name, which is where claude-mem itself would use the rows.
func (c *claudeMem) folderOf(name, session string) string {
	roots := c.places.roots[name]
	if len(roots) > 1 {
		return c.places.ranIn[session]
	}
	root := strings.Join(roots, "")
	if root != "" && (isFolder(root) || slices.Contains(c.places.known, root)) {
		return root
	}
	namesakes := slices.DeleteFunc(slices.Clone(c.places.known), func(f string) bool { return filepath.Base(f) != name })
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	return root
}
