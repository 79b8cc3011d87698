package backup

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"jiyi/internal/atomicfile"
)

// zipFiles writes files to a zip file without checking them, and skips those that do not exist.
func zipFiles(path string, files []string) error {
	reader, writer := io.Pipe()
	defer reader.Close()
	go func() { writer.CloseWithError(writeZip(writer, files)) }()
	return atomicfile.WriteFrom(path, reader, 0o600)
}

func writeZip(out io.Writer, files []string) error {
	writer := zip.NewWriter(out)
	for _, file := range files {
		if err := addFile(writer, file); err != nil {
			return err
		}
	}
	return writer.Close()
}

func addFile(writer *zip.Writer, path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := writer.Create(filepath.Base(path))
	if err != nil {
		return err
	}
	_, err = io.Copy(entry, file)
	return err
}
