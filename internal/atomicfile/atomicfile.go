// Package atomicfile replaces files so that a reader, or a crash, finds either
// the old content or the new.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, and returns once that is on disk.
// The folder must exist. If path is a symlink, the file behind it is replaced.
// It writes to a temporary file named ".NAME.*.tmp", which a crash can leave behind.
func Write(path string, data []byte, perm fs.FileMode) error {
	return WriteFrom(path, bytes.NewReader(data), perm)
}

// WriteFrom is Write for a stream. If reading fails, the file stays as it was.
func WriteFrom(path string, content io.Reader, perm fs.FileMode) error {
	return replace(path, content, perm, true)
}

// WriteUnsynced is Write without the wait for the disk. The file outlives this
// process, but a power cut in the next seconds may lose it or leave it empty.
func WriteUnsynced(path string, data []byte, perm fs.FileMode) error {
	return replace(path, bytes.NewReader(data), perm, false)
}

func replace(path string, content io.Reader, perm fs.FileMode, sync bool) error {
	target, err := resolveSymlinks(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(target)
	temp, err := os.CreateTemp(dir, "."+filepath.Base(target)+".*.tmp")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	defer os.Remove(temp.Name())

	if err := writeAndClose(temp, content, perm, sync); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if err := rename(temp.Name(), target); err != nil {
		return err
	}
	if sync {
		syncFolder(dir)
	}
	return nil
}

func writeAndClose(file *os.File, content io.Reader, perm fs.FileMode, sync bool) error {
	defer file.Close() // in case a step fails
	if _, err := io.Copy(file, content); err != nil {
		return err
	}
	if err := file.Chmod(perm); err != nil {
		return err
	}
	if sync {
		if err := file.Sync(); err != nil {
			return err
		}
	}
	return file.Close()
}

// resolveSymlinks returns the file that path points to, which need not exist yet.
func resolveSymlinks(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return "", fmt.Errorf("write %s: %w", path, err)
	}
	link, _ := os.Readlink(path) // empty unless path is a symlink to a missing file
	switch {
	case link == "":
		return path, nil
	case filepath.IsAbs(link):
		return resolveSymlinks(link)
	}
	return resolveSymlinks(filepath.Join(dir, link))
}

// syncFolder makes a rename durable, on the systems that can sync a folder.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
