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
// Meanwhile the folder holds a file named ".NAME.*.tmp", which a crash leaves.
func Write(path string, data []byte, perm fs.FileMode) error {
	return WriteFrom(path, bytes.NewReader(data), perm)
}

// WriteFrom is Write for a stream. If reading fails, the file stays as it was.
func WriteFrom(path string, content io.Reader, perm fs.FileMode) error {
	target, err := follow(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(target)
	temp, err := os.CreateTemp(dir, "."+filepath.Base(target)+".*.tmp")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	defer os.Remove(temp.Name())

	_, err = io.Copy(temp, content)
	if err := errors.Join(err, temp.Chmod(perm), temp.Sync(), temp.Close()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if err := os.Rename(temp.Name(), target); err != nil {
		return err
	}
	syncFolder(dir)
	return nil
}

// follow returns the file that path leads to, which need not exist yet.
func follow(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return "", fmt.Errorf("write %s: %w", path, err)
	}
	link, _ := os.Readlink(path)
	switch {
	case link == "":
		return path, nil
	case filepath.IsAbs(link):
		return follow(link)
	}
	return follow(filepath.Join(dir, link))
}

// syncFolder makes a rename durable, on the systems that can sync a folder.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
