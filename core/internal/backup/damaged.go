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

// zipFiles writes those of the files that exist to a zip file, as they are.
func zipFiles(path string, files []string) error {
	packed, pipe := io.Pipe()
	defer packed.Close()
	go func() {
		writer := zip.NewWriter(pipe)
		var errs []error
		for _, file := range files {
			errs = append(errs, addFile(writer, file))
		}
		pipe.CloseWithError(errors.Join(append(errs, writer.Close())...))
	}()
	return atomicfile.WriteFrom(path, packed, 0o600)
}

func addFile(writer *zip.Writer, path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	entry, err := writer.Create(filepath.Base(path))
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
