package importer

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/i18n"
)

// memoryDir is one folder of Claude Code's auto memory.
type memoryDir struct {
	dir         string
	name        string   // stays the same when Claude Code's own folder moves
	folders     []string // the project folders whose sessions may have written to it
	unambiguous bool     // it belongs to folders[0], and to no other folder
}

// AutoMemory imports Claude Code's own notes. The request's path is Claude
// Code's folder, or one folder of auto memory.
func (im *Importer) AutoMemory(ctx context.Context) (memory.Imported, error) {
	return im.run(ctx, func() error {
		scope, err := im.requestedScope()
		if err != nil {
			return err
		}
		a := autoMemory{Importer: im, scope: scope, sessions: map[string]string{}}
		memoryDirs, err := a.memoryDirs(ctx)
		if err != nil {
			return err
		}
		if len(memoryDirs) == 0 {
			im.report.skip(position{name: im.Request.Path}, i18n.Messagef("It holds no auto memory. To import a folder of Markdown files, put a MEMORY.md in it, which may be empty."))
		}
		for i, d := range memoryDirs {
			im.OnProgress(memory.ImportProgress{Done: int64(i), Total: int64(len(memoryDirs))})
			if err := a.addDir(ctx, d); err != nil {
				return err
			}
		}
		return nil
	})
}

// autoMemory is one import of auto memory.
type autoMemory struct {
	*Importer
	scope        *scope
	projectGiven bool              // the request names one memory folder, and its project
	sessions     map[string]string // the folder that each session started in, by id
	used         []string          // folders that sessions or jiyi's projects have used
}

func (a *autoMemory) memoryDirs(ctx context.Context) ([]memoryDir, error) {
	path := a.Request.Path
	if filepath.Base(path) == claudecode.AutoMemoryIndex {
		path = filepath.Dir(path)
	}
	if !isFolder(path) {
		return nil, errNothingAt(path)
	}
	if inner := filepath.Join(path, "memory"); isMemoryDir(inner) && projectsIn(path) == path {
		path = inner
	}
	if isMemoryDir(path) {
		a.projectGiven = a.scope != nil
		var transcripts []transcript
		if filepath.Base(path) == "memory" {
			transcripts = findTranscripts(ctx, filepath.Dir(path))
		}
		if err := a.collectUsedFolders(transcripts); err != nil {
			return nil, err
		}
		return []memoryDir{a.memoryDirAt(path)}, nil
	}
	projects := projectsIn(path)
	if err := a.collectUsedFolders(findTranscripts(ctx, projects)); err != nil {
		return nil, err
	}
	var memoryDirs []memoryDir
	entries, err := os.ReadDir(projects)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if dir := filepath.Join(projects, entry.Name(), "memory"); isFolder(dir) {
			memoryDirs = append(memoryDirs, a.memoryDirAt(dir))
		}
	}
	return append(memoryDirs, a.configuredDirs(path)...), nil
}

func isMemoryDir(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, claudecode.AutoMemoryIndex))
	return err == nil || filepath.Base(dir) == "memory" && isFolder(dir) || projectsIn(dir) == dir && hasNoteWithFrontMatter(dir)
}

// collectUsedFolders fills in a.used and a.sessions.
func (a *autoMemory) collectUsedFolders(transcripts []transcript) (err error) {
	if a.used, err = a.knownFolders(); err != nil {
		return err
	}
	former, err := a.Projects.FormerFolders()
	if err != nil {
		return err
	}
	a.used = append(a.used, former...)
	if a.scope != nil {
		a.used = append(a.used, a.scope.folders...)
	}
	for _, t := range transcripts {
		if t.Folder != "" {
			a.sessions[t.Session] = t.Folder
			a.used = append(a.used, t.Folder, a.locate(t.Folder).Root)
		}
	}
	slices.Sort(a.used)
	a.used = slices.Compact(a.used)
	return nil
}

// memoryDirAt finds the project folders that Claude Code would encode as a memory folder's
// name. The encoding loses non-ASCII letters, so a folder with such letters is a certain
// match only if it is known to have been used.
func (a *autoMemory) memoryDirAt(dir string) memoryDir {
	if filepath.Base(dir) != "memory" {
		return memoryDir{dir: dir, name: dir}
	}
	d := memoryDir{dir: dir, name: filepath.Base(filepath.Dir(dir))}
	for _, folder := range a.used {
		if claudecode.EncodedFolder(folder) == d.name {
			d.folders = append(d.folders, folder)
		}
	}
	used := len(d.folders) > 0
	d.folders = append(d.folders, claudecode.FoldersEncodedAs(d.name)...)
	slices.Sort(d.folders)
	d.folders = slices.Compact(d.folders)
	isNonASCII := func(r rune) bool { return r > unicode.MaxASCII }
	d.unambiguous = len(d.folders) == 1 && (used || !strings.ContainsFunc(d.folders[0], isNonASCII))
	return d
}

// configuredDirs returns the folders that the setting autoMemoryDirectory names. Every
// project writes to one that is named in the user's settings.
func (a *autoMemory) configuredDirs(configDir string) []memoryDir {
	users := map[string][]string{} // the project roots that use each memory folder
	for _, folder := range a.used {
		dir := claudecode.ChosenAutoMemory(filepath.Join(folder, ".claude"))
		if root := a.locate(folder).Root; !slices.Contains(users[dir], root) {
			users[dir] = append(users[dir], root)
		}
	}
	shared := claudecode.ChosenAutoMemory(configDir)
	users[shared] = a.used
	var memoryDirs []memoryDir
	for _, dir := range slices.Sorted(maps.Keys(users)) {
		if dir == "" {
			continue
		}
		if isMemoryDir(dir) || dir == shared && isFolder(dir) {
			unambiguous := dir != shared && len(users[dir]) == 1
			memoryDirs = append(memoryDirs, memoryDir{dir: dir, name: dir, folders: users[dir], unambiguous: unambiguous})
		}
	}
	return memoryDirs
}

func (a *autoMemory) addDir(ctx context.Context, d memoryDir) error {
	notes, err := a.notesInScope(d)
	if err != nil || len(notes) == 0 {
		return err
	}
	if err := a.assignIDs(notes); err != nil {
		return err
	}
	for _, n := range notes {
		if err := a.addResolved(ctx, n.entry); err != nil {
			return err
		}
	}
	if err := a.flush(ctx); err != nil || a.Request.Preview {
		return err
	}
	return a.recordNotes(d, notes)
}

// notesInScope returns the folder's valid notes that the request covers, with their destinations.
func (a *autoMemory) notesInScope(d memoryDir) (notes []note, err error) {
	wanted := func(folder string) bool { return a.inScope(a.scope, folder) }
	if a.scope != nil && !a.projectGiven && !slices.ContainsFunc(d.folders, wanted) {
		return nil, nil
	}
	for _, n := range readNotes(d.dir, &a.report) {
		to := a.projectRefOf(n, d)
		switch {
		case a.projectGiven && a.belongsElsewhere(a.scope, to.folder):
			a.report.skip(n.position, errBelongsElsewhere(to.folder))
			continue
		case a.projectGiven:
			to = parseProjectRef(a.Request.Project)
		case to.folder != "" && !wanted(to.folder):
			continue
		}
		if err := n.validateAndRedact(); err != nil {
			a.report.refuse(n.position, err)
			continue
		}
		if n.destination, err = a.destinationOf(to); err != nil {
			return nil, err
		}
		n.place, n.text = derivedID("auto-memory", d.name, n.key), derivedID(n.Body)
		notes = append(notes, n)
	}
	return notes, nil
}

// projectRefOf returns a note's project. The session that wrote the note counts for more
// than the folder that it is in.
func (a *autoMemory) projectRefOf(n note, d memoryDir) projectRef {
	stored, _ := a.Store.Session(n.Session) // most sessions are not in the store
	folder := cmp.Or(a.sessions[n.Session], stored.Folder)
	if folder == "" && d.unambiguous {
		folder = d.folders[0]
	}
	if filepath.IsAbs(folder) {
		return projectRef{folder: folder}
	}
	return projectRef{unknown: "auto memory " + d.name}
}
