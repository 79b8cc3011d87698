// Package queue is the folder in which hooks leave jobs for the server, so that
// a server that is dead or busy loses nothing.
//
// A job says only that a session has moved on, so its latest job stands for all
// the earlier ones: the folder holds a file for each session, not for each hook.
// The server renames a file before it reads it, so that a job put meanwhile is
// not removed with the one that was done.
package queue

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/atomicfile"
	"jiyi/internal/config"
)

const (
	waiting = ".json"
	taken   = ".taken"

	// transcriptLifetime is how long Claude Code keeps a transcript by default.
	transcriptLifetime = 30 * 24 * time.Hour
)

// Job says that a session's transcript may have grown. It never holds conversation text.
type Job struct {
	Session    string          `json:"session"`
	Agent      memory.Agent    `json:"agent,omitempty"`
	Event      agent.EventKind `json:"event"`
	Transcript string          `json:"transcript"`
	Folder     string          `json:"folder"` // where the session started
	Attended   bool            `json:"attended"`
	ClientPID  int             `json:"client_pid"`
	Endpoint   string          `json:"endpoint,omitempty"` // a hash of where the agent sends its requests
	Time       time.Time       `json:"time"`
}

// Entry is a job that has been taken, and stays on disk until it is Done.
type Entry struct {
	Job
	path string
}

// Queue is a data folder's queue. Any process may Put; only the server takes.
type Queue struct {
	dir   string
	spare string // takes the jobs while the data folder's disk is full or read-only
}

// Open returns the queue of a data folder, without touching the disk.
func Open(home config.Home) Queue {
	sum := sha256.Sum256([]byte(home))
	return Queue{dir: home.Path("queue"), spare: filepath.Join(config.CacheDir(), fmt.Sprintf("queue-%x", sum[:6]))}
}

// Put leaves a job on disk.
func (q Queue) Put(job Job) error { return q.put(job, atomicfile.Write) }

// PutUnsynced is Put without the wait for the disk, for a job that a server is about to take and store.
func (q Queue) PutUnsynced(job Job) error { return q.put(job, atomicfile.WriteUnsynced) }

func (q Queue) put(job Job, writeFile func(string, []byte, fs.FileMode) error) error {
	if job.Session == "" {
		return errors.New("a job needs a session id")
	}
	data, err := json.Marshal(job)
	if err != nil {
		return err
	}
	if job.Event == agent.SessionStart {
		q.prune(job.Time.Add(-transcriptLifetime))
	}
	// A session resumed elsewhere keeps the job that names its first folder.
	key := sha256.Sum256([]byte(job.Session + "\x00" + job.Folder))
	name := fmt.Sprintf("%x%s", key[:12], waiting)
	writeIn := func(dir string) error {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		return writeFile(filepath.Join(dir, name), data, 0o600)
	}
	if err := writeIn(q.dir); err != nil && writeIn(q.spare) != nil {
		return err
	}
	return nil
}

// Take returns every job that is not Done, oldest first. A file that holds no
// job is removed. One that cannot be read is left, and named in the error,
// which comes with the other jobs.
func (q Queue) Take() ([]Entry, error) {
	paths, err := q.files(waiting)
	if err != nil {
		return nil, err
	}
	var problems []error
	for _, path := range paths {
		problems = append(problems, os.Rename(path, strings.TrimSuffix(path, waiting)+taken))
	}
	if paths, err = q.files(taken); err != nil {
		return nil, err
	}
	var entries []Entry
	for _, path := range paths {
		switch job, err := read(path); {
		case errors.Is(err, errNoJob):
			problems = append(problems, os.Remove(path))
		case err != nil:
			problems = append(problems, err)
		default:
			entries = append(entries, Entry{Job: job, path: path})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Time.Compare(b.Time) })
	return entries, errors.Join(problems...)
}

// Done removes the job. It must not run beside a Take.
func (e Entry) Done() error {
	if err := os.Remove(e.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Pending returns the jobs that are not Done, and changes nothing.
func (q Queue) Pending() ([]Job, error) {
	paths, err := q.files(waiting, taken)
	var jobs []Job
	for _, path := range paths {
		if job, err := read(path); err == nil {
			jobs = append(jobs, job)
		}
	}
	return jobs, err
}

// prune removes old files that can no longer lead to a transcript, which bounds
// the folder however long the server is down.
func (q Queue) prune(before time.Time) {
	paths, _ := q.all()
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || info.ModTime().After(before) {
			continue
		}
		job, err := read(path)
		if err == nil {
			_, err = os.Stat(job.Transcript)
		}
		if errors.Is(err, errNoJob) || errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(path) // the next session tries again
		}
	}
}

func (q Queue) files(extensions ...string) ([]string, error) {
	paths, err := q.all()
	return slices.DeleteFunc(paths, func(path string) bool { return !slices.Contains(extensions, filepath.Ext(path)) }), err
}

// all returns the paths of the files in both folders.
func (q Queue) all() (paths []string, err error) {
	for _, dir := range []string{q.dir, q.spare} {
		files, readErr := os.ReadDir(dir)
		if dir == q.dir && !errors.Is(readErr, fs.ErrNotExist) { // the cache folder need not be usable
			err = readErr
		}
		for _, file := range files {
			paths = append(paths, filepath.Join(dir, file.Name()))
		}
	}
	return paths, err
}

var errNoJob = errors.New("the file holds no job")

func read(path string) (Job, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Job{}, err
	}
	var job Job
	if json.Unmarshal(data, &job) != nil || job.Session == "" {
		return Job{}, errNoJob
	}
	return job, nil
}
