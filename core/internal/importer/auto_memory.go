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
	"jiyi/internal/claudecode"
)

// shelf is one auto memory folder.
type shelf struct {
	dir     string
	name    string   // the same wherever Claude Code's folder is
	folders []string // those that may have written to it
	certain bool     // it is the one folder's, and no other's
}

// AutoMemory imports Claude Code's own notes. The request's path is Claude
// Code's folder, or one folder of auto memory.
func (im *Importer) AutoMemory(ctx context.Context) (memory.Imported, error) {
	return im.run(ctx, func() error {
		only, err := im.requested()
		if err != nil {
			return err
		}
		a := autoMemory{Importer: im, only: only, sessions: map[string]string{}}
		shelves, err := a.shelves(ctx)
		if err != nil {
			return err
		}
		for i, s := range shelves {
			im.Advanced(memory.Advance{Done: int64(i), Total: int64(len(shelves))})
			if err := a.addShelf(ctx, s); err != nil {
				return err
			}
		}
		return nil
	})
}

type autoMemory struct {
	*Importer
	only     *scope
	given    bool              // the request says whose the one shelf is
	sessions map[string]string // to the folders that they started in
	used     []string          // folders that sessions or the user have been in
}

func (a *autoMemory) shelves(ctx context.Context) ([]shelf, error) {
	path := a.Request.Path
	if filepath.Base(path) == claudecode.AutoMemoryIndex {
		path = filepath.Dir(path)
	}
	if !isFolder(path) {
		return nil, nothingAt(path)
	}
	if inner := filepath.Join(path, "memory"); isShelf(inner) && projectsIn(path) == path {
		path = inner
	}
	if isShelf(path) {
		a.given = a.only != nil
		var transcripts []transcript
		if filepath.Base(path) == "memory" {
			transcripts = findTranscripts(ctx, filepath.Dir(path))
		}
		err := a.gather(transcripts)
		return []shelf{a.shelfAt(path)}, err
	}
	projects := projectsIn(path)
	if err := a.gather(findTranscripts(ctx, projects)); err != nil {
		return nil, err
	}
	var shelves []shelf
	entries, err := os.ReadDir(projects)
	for _, entry := range entries {
		if dir := filepath.Join(projects, entry.Name(), "memory"); isFolder(dir) {
			shelves = append(shelves, a.shelfAt(dir))
		}
	}
	return append(shelves, a.chosenShelves(path)...), err
}

func isShelf(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, claudecode.AutoMemoryIndex))
	return err == nil || filepath.Base(dir) == "memory" && isFolder(dir)
}

// gather notes every folder that is known to have been worked in.
func (a *autoMemory) gather(transcripts []transcript) (err error) {
	if a.used, err = a.knownFolders(); err != nil {
		return err
	}
	if a.only != nil {
		a.used = append(a.used, a.only.folders...)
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

// shelfAt finds the folders that have the name under which a shelf is kept. The
// name drops every letter outside ASCII, so a folder with one must also have been used.
func (a *autoMemory) shelfAt(dir string) shelf {
	if filepath.Base(dir) != "memory" {
		return shelf{dir: dir, name: dir}
	}
	s := shelf{dir: dir, name: filepath.Base(filepath.Dir(dir))}
	s.folders = slices.DeleteFunc(slices.Clone(a.used), func(folder string) bool { return claudecode.EncodedFolder(folder) != s.name })
	used := len(s.folders) > 0
	s.folders = append(s.folders, claudecode.FoldersEncodedAs(s.name)...)
	slices.Sort(s.folders)
	s.folders = slices.Compact(s.folders)
	s.certain = len(s.folders) == 1 && (used || !strings.ContainsFunc(s.folders[0], func(r rune) bool { return r > unicode.MaxASCII }))
	return s
}

// chosenShelves returns those that autoMemoryDirectory names. One in the user's
// settings is written to by every project.
func (a *autoMemory) chosenShelves(configDir string) []shelf {
	users := map[string][]string{}
	for _, folder := range a.used {
		dir := claudecode.ChosenAutoMemory(filepath.Join(folder, ".claude"))
		if root := a.locate(folder).Root; !slices.Contains(users[dir], root) {
			users[dir] = append(users[dir], root)
		}
	}
	shared := claudecode.ChosenAutoMemory(configDir)
	users[shared] = a.used
	var shelves []shelf
	for _, dir := range slices.Sorted(maps.Keys(users)) {
		if dir != "" && (isShelf(dir) || dir == shared && isFolder(dir)) {
			shelves = append(shelves, shelf{dir: dir, name: dir, folders: users[dir], certain: dir != shared && len(users[dir]) == 1})
		}
	}
	return shelves
}

func (a *autoMemory) addShelf(ctx context.Context, s shelf) error {
	ours := a.only == nil || a.given || slices.ContainsFunc(s.folders, func(folder string) bool { return a.wants(a.only, folder) })
	if !ours {
		return nil
	}
	for _, n := range readNotes(s.dir, &a.report) {
		to := a.ownerOf(n, s)
		if to.folder != "" && !a.given && !a.wants(a.only, to.folder) {
			continue
		}
		n.ID = derivedID("auto-memory", s.name, n.key)
		if err := a.add(ctx, n.entry, to); err != nil {
			return err
		}
	}
	return nil
}

// ownerOf believes the session that wrote a note over the place where it lies.
func (a *autoMemory) ownerOf(n note, s shelf) owner {
	if a.given {
		return named(a.Request.Project)
	}
	stored, _ := a.Store.Session(n.Session) // most are unknown
	folder := cmp.Or(a.sessions[n.Session], stored.Folder)
	if folder == "" && s.certain {
		folder = s.folders[0]
	}
	if filepath.IsAbs(folder) {
		return owner{folder: folder}
	}
	return owner{unknown: "auto memory " + s.name}
}
