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

	// layoutVersion must be raised by any change to an archive that older versions would misread.
	layoutVersion = 1

	// MaxBytes is the size limit of an archive, packed or unpacked.
	MaxBytes         = 8 << 30
	maxManifestBytes = 32 << 20
)

// manifest is the JSON file that an archive holds next to the database.
type manifest struct {
	Layout   int                 `json:"layout"`
	Format   store.Format        `json:"format"`
	Created  time.Time           `json:"created"`
	Reason   memory.BackupReason `json:"occasion"`
	Summary  memory.StoreSummary `json:"holdings"`
	Settings map[string]string   `json:"settings"`
	Queue    []queue.Job         `json:"queue"`
}

// archive is an open backup file whose entries and manifest have been checked.
type archive struct {
	manifest
	name     string // for messages: its path, or the name that it was uploaded under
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
		return nil, errNotBackup(path)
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

func errNotBackup(path string) error {
	return memory.Errorf(memory.Invalid, "%s is not a jiyi backup. Give a zip file that `jiyi backup` wrote.", path)
}

func (a *archive) errDamaged(withoutPath error) error {
	return memory.Errorf(memory.Invalid, "%s is truncated or damaged (%w). Copy it again, or use another backup.", a.name, withoutPath)
}

func (a *archive) errTooNew() error {
	return memory.Errorf(memory.Conflict, "%s was made by a newer jiyi. Upgrade jiyi to restore it.", a.name)
}

func (a *archive) readEntries() error {
	reader, err := zip.NewReader(a.file, a.bytes)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		const zipSignature = "PK"
		start, _ := io.ReadAll(io.NewSectionReader(a.file, 0, 2)) // a truncated file may be shorter
		if !strings.HasPrefix(zipSignature, string(start)) {
			return errNotBackup(a.name)
		}
		return a.errDamaged(err)
	}
	if err := a.checkEntries(reader.File); err != nil {
		return err
	}
	// Match base names: a backup that was unzipped and zipped again has its files in a folder.
	find := func(name string) int {
		return slices.IndexFunc(reader.File, func(f *zip.File) bool { return path.Base(f.Name) == name })
	}
	manifestIndex, databaseIndex := find(manifestFile), find(store.DatabaseFile)
	if manifestIndex < 0 {
		return errNotBackup(a.name)
	}
	if err := a.readManifest(reader.File[manifestIndex]); err != nil {
		return err
	}
	if databaseIndex < 0 {
		return a.errDamaged(&fs.PathError{Op: "open", Path: store.DatabaseFile, Err: fs.ErrNotExist})
	}
	a.database = reader.File[databaseIndex]
	return nil
}

// checkEntries rejects paths outside the archive, and a total size over MaxBytes. The
// declared sizes can be trusted, since package zip refuses an entry that is longer.
func (a *archive) checkEntries(entries []*zip.File) error {
	remaining := uint64(MaxBytes)
	for _, entry := range entries {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if !filepath.IsLocal(name) || strings.Contains(name, ":") || entry.Mode()&fs.ModeSymlink != 0 {
			return memory.Errorf(memory.Invalid, "%s has an entry, %q, that leads outside its folder. jiyi never writes one, so use another backup.", a.name, entry.Name)
		}
		if entry.UncompressedSize64 > remaining {
			return memory.Errorf(memory.Invalid, "%s would expand past the limit of %d GB. Use another backup.", a.name, MaxBytes>>30)
		}
		remaining -= entry.UncompressedSize64
	}
	return nil
}

func (a *archive) readManifest(entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return a.errDamaged(err)
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, maxManifestBytes))
	if err != nil {
		return a.errDamaged(err)
	}
	err = json.Unmarshal(data, &a.manifest)
	switch {
	case a.Layout > layoutVersion || a.Format.Newer():
		return a.errTooNew()
	case err != nil || a.Layout < 1:
		return errNotBackup(a.name)
	}
	return nil
}

func (a *archive) describe() memory.Backup {
	return memory.Backup{Path: a.file.Name(), Bytes: a.bytes, Created: a.Created, Occasion: a.Reason, Holdings: a.Summary}
}

// verify reads the whole database entry, so that package zip checks its checksum.
func (a *archive) verify() error {
	content, err := a.database.Open()
	if err != nil {
		return a.errDamaged(err)
	}
	defer content.Close()
	if _, err := io.Copy(io.Discard, content); err != nil {
		return a.errDamaged(err)
	}
	return nil
}

// extract writes the database into a folder.
func (a *archive) extract(into store.Dir) error {
	content, err := a.database.Open()
	if err != nil {
		return a.errDamaged(err)
	}
	defer content.Close()
	return atomicfile.WriteFrom(into.Database(), content, 0o600)
}

// extractChecked extracts the database, then checks its integrity and that this
// version of jiyi can open its format.
func (a *archive) extractChecked(ctx context.Context, into store.Dir) error {
	if err := a.extract(into); err != nil {
		return err
	}
	if err := into.Check(ctx); err != nil {
		return a.errDamaged(err)
	}
	switch format, err := into.Format(); {
	case format.Newer():
		return a.errTooNew()
	case err != nil || len(format) == 0:
		return errNotBackup(a.name)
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
