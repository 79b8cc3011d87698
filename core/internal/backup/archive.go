package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/queue"
)

const (
	manifestFile = "jiyi.json"
	layout       = 1 // of an archive; a change that older programs would misread raises it

	// MaxBytes is the most that an archive may take, packed or unpacked.
	MaxBytes         = 8 << 30
	maxManifestBytes = 32 << 20
)

// manifest is what an archive holds beside the database.
type manifest struct {
	Layout   int               `json:"layout"`
	Format   store.Format      `json:"format"`
	Created  time.Time         `json:"created"`
	Occasion memory.Occasion   `json:"occasion"`
	Holdings memory.Holdings   `json:"holdings"`
	Settings map[string]string `json:"settings"`
	Queue    []queue.Job       `json:"queue"`
}

// archive is an open backup that this program can restore, as far as its list
// of entries and its manifest show.
type archive struct {
	manifest
	name     string // for messages: its path, or what its sender called it
	bytes    int64
	file     *os.File
	database *zip.File
}

func openArchive(path string) (*archive, error) { return openArchiveAs(path, path) }

func openArchiveAs(path, name string) (*archive, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, memory.Errorf(memory.NotFound, "There is no file %s. `jiyi backup --list` shows the backups.", path)
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, foreign(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, memory.Errorf(memory.Unavailable, "The backup cannot be read (%w). Check the file's permissions.", err)
	}
	a := &archive{name: name, bytes: info.Size(), file: file}
	if err := a.readEntries(); err != nil {
		file.Close()
		return nil, err
	}
	return a, nil
}

func (a *archive) Close() error { return a.file.Close() }

func foreign(path string) error {
	return memory.Errorf(memory.Invalid, "%s is not a jiyi backup. Give a zip file that `jiyi backup` wrote.", path)
}

func (a *archive) damaged(cause error) error {
	return memory.Errorf(memory.Invalid, "%s is truncated or damaged (%w). Copy it again, or use another backup.", a.name, cause)
}

func (a *archive) newer() error {
	return memory.Errorf(memory.Conflict, "%s was made by a newer jiyi. Upgrade jiyi to restore it.", a.name)
}

func (a *archive) readEntries() error {
	reader, err := zip.NewReader(a.file, a.bytes)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		const signature = "PK" // of which a file that was cut short may have only part
		if start, _ := io.ReadAll(io.NewSectionReader(a.file, 0, 2)); string(start) != signature[:len(start)] {
			return foreign(a.name)
		}
		return a.damaged(err)
	}
	if err := a.checkBounds(reader.File); err != nil {
		return err
	}
	// A backup that was unzipped and zipped again has gained a folder.
	find := func(name string) int {
		return slices.IndexFunc(reader.File, func(f *zip.File) bool { return path.Base(f.Name) == name })
	}
	described, database := find(manifestFile), find(store.DatabaseFile)
	if described < 0 {
		return foreign(a.name)
	}
	if err := a.readManifest(reader.File[described]); err != nil {
		return err
	}
	if database < 0 {
		return a.damaged(&fs.PathError{Op: "open", Path: store.DatabaseFile, Err: fs.ErrNotExist})
	}
	a.database = reader.File[database]
	return nil
}

// checkBounds can go by the declared sizes, since zip refuses an entry that is longer.
func (a *archive) checkBounds(entries []*zip.File) error {
	room := uint64(MaxBytes)
	for _, entry := range entries {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if !filepath.IsLocal(name) || strings.Contains(name, ":") || entry.Mode()&fs.ModeSymlink != 0 {
			return memory.Errorf(memory.Invalid, "%s has an entry, %q, that leads outside its folder. jiyi never writes one, so use another backup.", a.name, entry.Name)
		}
		if entry.UncompressedSize64 > room {
			return memory.Errorf(memory.Invalid, "%s would expand past the limit of %d GB. Use another backup.", a.name, MaxBytes>>30)
		}
		room -= entry.UncompressedSize64
	}
	return nil
}

func (a *archive) readManifest(entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return a.damaged(err)
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, maxManifestBytes))
	if err != nil {
		return a.damaged(err)
	}
	err = json.Unmarshal(data, &a.manifest)
	switch {
	case a.Layout > layout || a.Format.Newer():
		return a.newer()
	case err != nil || a.Layout < 1:
		return foreign(a.name)
	}
	return nil
}

func (a *archive) describe() memory.Backup {
	return memory.Backup{Path: a.file.Name(), Bytes: a.bytes, Created: a.Created, Occasion: a.Occasion, Holdings: a.Holdings}
}

// verify reads the database through, against its checksum.
func (a *archive) verify() error {
	content, err := a.database.Open()
	if err == nil {
		defer content.Close()
		_, err = io.Copy(io.Discard, content)
	}
	if err != nil {
		return a.damaged(err)
	}
	return nil
}

// extract writes the database into a folder.
func (a *archive) extract(into store.Dir) error {
	content, err := a.database.Open()
	if err != nil {
		return a.damaged(err)
	}
	defer content.Close()
	return atomicfile.WriteFrom(into.Database(), content, 0o600)
}

// extractChecked is extract for a database that must be sound, and of a format
// that this program opens.
func (a *archive) extractChecked(ctx context.Context, into store.Dir) error {
	if err := a.extract(into); err != nil {
		return err
	}
	if err := into.Check(ctx); err != nil {
		return a.damaged(err)
	}
	switch format, err := into.Format(); {
	case format.Newer():
		return a.newer()
	case err != nil || len(format) == 0:
		return foreign(a.name)
	}
	return nil
}

// inspect verifies an archive and describes it.
func inspect(path, name string) (memory.Backup, error) {
	a, err := openArchiveAs(path, name)
	if err != nil {
		return memory.Backup{}, err
	}
	defer a.Close()
	return a.describe(), a.verify()
}
