package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/internal/api"
)

// filesHolding returns the files of the data folder and the temporary folder that
// hold one of the texts, in any case. An archive counts by what it unpacks to.
func (m *machine) filesHolding(texts ...string) (paths []string) {
	m.tb.Helper()
	for path, content := range m.written() {
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(content, strings.ToLower(text)) }) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// written returns the content, in lower case, of all that jiyi has written.
func (m *machine) written() map[string]string {
	m.tb.Helper()
	files := map[string]string{}
	for _, root := range []string{m.data, m.folder("tmp")} {
		check(m.tb, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				var content []byte
				if content, err = os.ReadFile(path); err == nil && filepath.Ext(path) == ".zip" {
					content = unzipped(m.tb, content)
				}
				files[path] = string(bytes.ToLower(content))
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil // the server is running
			}
			return err
		}))
	}
	return files
}

func unzipped(tb testing.TB, data []byte) []byte {
	tb.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(tb, err)
	var all []byte
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		check(tb, err)
		all = append(all, content...)
	}
	return all
}

// pages returns the HTML of some of the dashboard's pages.
func (m *machine) pages(paths ...string) string {
	m.tb.Helper()
	jar, err := cookiejar.New(nil)
	check(m.tb, err)
	client, signIn := http.Client{Jar: jar}, ask[api.Link](m, "ui", "--no-open").URL
	origin, _, _ := strings.Cut(signIn, "/signin")
	var all strings.Builder
	for _, path := range append([]string{strings.TrimPrefix(signIn, origin)}, paths...) {
		request, err := http.NewRequestWithContext(m.tb.Context(), http.MethodGet, origin+path, nil)
		check(m.tb, err)
		response, err := client.Do(request)
		check(m.tb, err)
		_, err = io.Copy(&all, response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
			m.tb.Fatal(path, response.Status, err)
		}
	}
	return all.String()
}
