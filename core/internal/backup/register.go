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
	registerFile = "backups.json" // in the data folder
	keptPaths    = 200
	stampLayout  = "2006-01-02-150405"
)

// register is what a data folder knows of its backups, whichever store it holds.
type register struct {
	// Tag ends their names, so that machines which share a backup folder never
	// count or remove each other's.
	Tag string `json:"tag"`

	// Paths are the latest ones written, which finds those outside the backup folder.
	Paths []string `json:"paths"`
}

// register returns a blank one for a file that is missing or broken, which
// costs no backup.
func (k *Keeper) register() (r register) {
	data, _ := os.ReadFile(k.home.Path(registerFile))
	_ = json.Unmarshal(data, &r)
	return r
}

func (k *Keeper) saveRegister(r register) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.Write(k.home.Path(registerFile), data, 0o600)
}

func (k *Keeper) remember(path string) error {
	r := k.register()
	r.Paths = slices.DeleteFunc(r.Paths, func(known string) bool { return known == path })
	r.Paths = append(r.Paths[max(0, len(r.Paths)-keptPaths):], path)
	return k.saveRegister(r)
}

// newPath returns a free path in dir, such as jiyi-2026-01-31-081500-daily-k3x7.zip.
// It clears away what a killed write left there.
func (k *Keeper) newPath(dir, kind string) (string, error) {
	r := k.register()
	if r.Tag == "" {
		r.Tag = strings.ToLower(rand.Text()[:4])
		if err := k.saveRegister(r); err != nil {
			return "", err
		}
	}
	for _, leftover := range matching(dir, ".jiyi-*-"+r.Tag+".zip.*.tmp") {
		_ = os.Remove(leftover) // the next backup tries again
	}
	stamp := k.Now().Format(stampLayout)
	for n := 2; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("jiyi-%s-%s-%s.zip", stamp, kind, r.Tag))
		if taken, _ := os.Lstat(path); taken == nil { // writing reports a folder that cannot be read
			return path, nil
		}
		stamp = fmt.Sprintf("%s.%d", k.Now().Format(stampLayout), n)
	}
}

// own returns this data folder's backups of one kind in dir, the oldest first.
func (k *Keeper) own(dir, kind string) []string {
	return matching(dir, "jiyi-*-"+kind+"-"+k.register().Tag+".zip")
}

// matching is filepath.Glob for a folder whose own name is no pattern.
func matching(dir, pattern string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir) // Reach reports a folder that cannot be read
	for _, entry := range entries {
		if ok, _ := filepath.Match(pattern, entry.Name()); ok && !entry.IsDir() {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
