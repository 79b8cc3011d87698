package agent

import (
	"os"
	"path/filepath"
	"slices"
)

// InstructionFiles knows the files, such as CLAUDE.md, that an agent loads into
// every session by itself.
type InstructionFiles interface {
	// ReadInstructions returns the texts that a session in folder starts with, read
	// through files. root is the folder's main repository, or else the folder.
	ReadInstructions(files FileSet, folder, root string) []string

	// InstructionFile returns the file to which an instruction is added for a project's
	// folder, or for "" the user's own file. It need not exist.
	InstructionFile(folder string) string
}

// FileSet reads files and remembers their state, even that they were missing, so
// that what was made of them can be cached.
type FileSet map[string]fileStamp

type fileStamp struct{ size, modified int64 }

func stampOf(path string) fileStamp {
	info, err := os.Stat(path)
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{info.Size(), info.ModTime().UnixNano()}
}

// Watch adds a file or a folder to the set, and reports whether it exists.
func (s FileSet) Watch(path string) bool {
	s[path] = stampOf(path)
	return s[path] != fileStamp{}
}

// Read adds a file to the set and returns its text, or "" if it cannot be read.
func (s FileSet) Read(path string) string {
	s.Watch(path)
	text, _ := ReadText(path)
	return text
}

// Changed reports whether any file of the set has changed since it was added.
func (s FileSet) Changed() bool {
	for path, stamp := range s {
		if stampOf(path) != stamp {
			return true
		}
	}
	return false
}

// FoldersFromRepository returns the folders from a checkout's root down to folder.
// Outside a checkout it returns only the folder.
func (s FileSet) FoldersFromRepository(folder string) []string {
	var folders []string
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folders = slices.Insert(folders, 0, dir)
		if s.Watch(filepath.Join(dir, ".git")) {
			return folders
		}
	}
	return []string{folder}
}
