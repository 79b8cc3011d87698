package importer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"jiyi/core/memory"
)

// snapshot copies an SQLite database and its write-ahead log into dir. Even a
// read-only connection to the original would create or change files beside it.
func snapshot(path, dir string) (string, error) {
	const maxAttempts = 5
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	copied := filepath.Join(dir, "snapshot.db")
	for range maxAttempts {
		before := checkpointStamp(path)
		if err := copyFile(path, copied); err != nil {
			return "", err
		}
		if err := copyFile(path+"-wal", copied+"-wal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		if checkpointStamp(path) == before {
			return copied, nil
		}
	}
	return "", memory.Errorf(memory.Unavailable, "%s keeps changing. Try again when claude-mem is idle.", path)
}

// checkpointStamp returns a string that changes when SQLite checkpoints or resets the
// write-ahead log. Between those events the log only grows, so any copy is consistent.
func checkpointStamp(path string) string {
	var logHeader [32]byte
	if log, err := os.Open(path + "-wal"); err == nil {
		_, _ = io.ReadFull(log, logHeader[:]) // an empty log has none
		log.Close()
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), logHeader)
}

// copyFile removes the file at to first, so no old copy stays if from is missing.
func copyFile(from, to string) error {
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
