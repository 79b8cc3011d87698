package importer

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// folderHints help to find the folders of claude-mem's projects, since it names a project
// only by the last element of its root.
type folderHints struct {
	sessions     map[string]string   // Claude Code's session id, by claude-mem's
	forgotten    map[string]bool     // by Claude Code's session id
	sessionRoots map[string]string   // the root that a session ran in, by Claude Code's session id
	roots        map[string][]string // the roots that a project's sessions ran in, by its name
	known        []string            // the folders of jiyi's projects
}

// projectName returns a row's project. For a worktree's row, that is the main repository.
func projectName(r record) string {
	name, _, _ := strings.Cut(cmp.Or(r["merged_into_project"], r["project"]), "/")
	return cmp.Or(name, "unknown-project")
}

func (c *claudeMem) findFolderHints(ctx context.Context) (hints folderHints, err error) {
	hints = folderHints{
		sessions:     map[string]string{},
		forgotten:    map[string]bool{},
		sessionRoots: map[string]string{},
		roots:        map[string][]string{},
	}
	addRoot := func(r record, cwd string) {
		name := projectName(r)
		if root := c.rootNamed(name, cwd); root != "" {
			hints.sessionRoots[r["content_session_id"]] = root
			if !slices.Contains(hints.roots[name], root) {
				hints.roots[name] = append(hints.roots[name], root)
			}
		}
	}
	for r, err := range c.db.records(ctx, "tool_uses", "project", "content_session_id", "cwd") {
		if err != nil {
			return hints, errUnreadable(err)
		}
		addRoot(r, r["cwd"])
	}
	for r, err := range c.db.records(ctx, "sdk_sessions", "project", "content_session_id", "memory_session_id") {
		if err != nil {
			return hints, errUnreadable(err)
		}
		hints.sessions[r["memory_session_id"]] = r["content_session_id"]
		if session, err := c.Store.Session(r["content_session_id"]); err == nil {
			hints.forgotten[session.ID] = session.Forgotten
			addRoot(r, session.Folder)
		}
	}
	delete(hints.sessionRoots, "")
	hints.known, err = c.knownFolders()
	return hints, err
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

// projectRefOf returns a row's project, and whether the row is in scope. A requested project
// also gets the rows with its name, unless they belong to another folder that exists.
func (c *claudeMem) projectRefOf(name, session string) (projectRef, bool) {
	folder := c.folderOf(name, session)
	if c.scope != nil {
		sameName := slices.ContainsFunc(c.scope.folders, func(f string) bool { return filepath.Base(f) == name })
		inScope := folder != "" && c.inScope(c.scope, folder)
		return parseProjectRef(c.Request.Project), inScope || sameName && !isFolder(folder)
	}
	if folder == "" {
		return projectRef{unknown: name}, true
	}
	return projectRef{folder: folder}, true
}

// folderOf returns the folder that a project's sessions ran in. If that is unknown or gone,
// it returns the only known folder with that name, as claude-mem itself matches by name.
func (c *claudeMem) folderOf(name, session string) string {
	roots := c.folderHints.roots[name]
	if len(roots) > 1 {
		return c.folderHints.sessionRoots[session]
	}
	root := ""
	if len(roots) == 1 {
		root = roots[0]
	}
	if root != "" && (isFolder(root) || slices.Contains(c.folderHints.known, root)) {
		return root
	}
	sameName := slices.DeleteFunc(slices.Clone(c.folderHints.known), func(f string) bool { return filepath.Base(f) != name })
	if len(sameName) == 1 {
		return sameName[0]
	}
	return root
}
