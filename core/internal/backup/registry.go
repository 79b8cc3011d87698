package backup

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/internal/atomicfile"
)

const (
	registryFile = "backups.json" // in the data folder
	maxPaths     = 200
	timeLayout   = "2006-01-02-150405"
)

// registry is a data folder's record of its backups. It is kept outside the store,
// so that a restore does not replace it.
type registry struct {
	// Tag is a random suffix of this data folder's backups. Machines that share
	// a backup folder use it to count and remove only their own.
	Tag string `json:"tag"`

	// Paths are the latest backups, so that List finds those outside the backup folder.
	Paths []string `json:"paths"`
}

// registry reads the registry. If the file is missing or broken it returns an empty
// one, so that backups go on.
func (d *Dir) registry() (r registry) {
	data, _ := os.ReadFile(d.home.Path(registryFile))
	_ = json.Unmarshal(data, &r)
	return r
}

func (d *Dir) saveRegistry(r registry) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.Write(d.home.Path(registryFile), data, 0o600)
}

func (d *Dir) addToRegistry(path string) error {
	r := d.registry()
	r.Paths = slices.DeleteFunc(r.Paths, func(known string) bool { return known == path })
	r.Paths = append(r.Paths[max(0, len(r.Paths)-maxPaths):], path)
	return d.saveRegistry(r)
}

// newPath returns a free path in dir, such as jiyi-2026-01-31-081500-daily-k3x7.zip.
// It also removes the temporary files that an interrupted backup left there.
func (d *Dir) newPath(dir, kind string) (string, error) {
	r := d.registry()
	if r.Tag == "" {
		r.Tag = strings.ToLower(rand.Text()[:4])
		if err := d.saveRegistry(r); err != nil {
			return "", err
		}
	}
	for _, leftover := range glob(dir, ".jiyi-*-"+r.Tag+".zip.*.tmp") {
		_ = os.Remove(leftover) // the next backup tries again
	}
	stamp := d.Now().Format(timeLayout)
	for n := 2; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("jiyi-%s-%s-%s.zip", stamp, kind, r.Tag))
		if existing, _ := os.Lstat(path); existing == nil { // if the folder is unreadable, writing reports that
			return path, nil
		}
		stamp = fmt.Sprintf("%s.%d", d.Now().Format(timeLayout), n)
	}
}

// ownBackups returns this data folder's backups of one kind in dir, the oldest first.
func (d *Dir) ownBackups(dir, kind string) []string {
	return glob(dir, "jiyi-*-"+kind+"-"+d.registry().Tag+".zip")
}

// glob returns the files in dir that match a pattern. Unlike filepath.Glob, it does
// not treat characters in dir itself as wildcards.
func glob(dir, pattern string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir) // CheckWritable reports an unreadable folder
	for _, entry := range entries {
		if ok, _ := filepath.Match(pattern, entry.Name()); ok && !entry.IsDir() {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
