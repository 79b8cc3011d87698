package project

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// evidence is what identifies a repository wherever it is. Without git, or
// before the first commit, parts of it are empty.
type evidence struct{ remote, rootCommit string }

// witness asks git for evidence, again only when a repository has changed.
type witness struct {
	mu    sync.Mutex
	known map[string]testimony // by git folder
}

type testimony struct {
	evidence
	stamp   string
	settled bool // the history is long: slow to walk, and its root will stay
}

func (w *witness) about(gitDir string) evidence {
	if gitDir == "" {
		return evidence{}
	}
	w.mu.Lock()
	t := w.known[gitDir]
	w.mu.Unlock()
	stamp := stampOf(gitDir)
	if t.stamp == stamp {
		return t.evidence
	}
	t.stamp, t.remote = stamp, remoteOf(gitDir)
	if !t.settled {
		start := time.Now()
		t.rootCommit = rootCommitOf(gitDir)
		t.settled = t.rootCommit != "" && time.Since(start) > time.Second
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.known[gitDir] = t
	return t.evidence
}

// stampOf changes when a repository gets a commit or a remote.
func stampOf(gitDir string) string {
	var stamp strings.Builder
	for _, name := range []string{"config", "logs/HEAD", "refs/heads", "reftable"} {
		if info, err := os.Stat(filepath.Join(gitDir, name)); err == nil {
			fmt.Fprint(&stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// rootCommitOf returns the oldest commit without a parent, whichever branch is
// checked out.
func rootCommitOf(gitDir string) string {
	oldest, oldestTime := "", 0
	for _, line := range slices.Sorted(strings.Lines(git(gitDir, "rev-list", "--max-parents=0", "--timestamp", "--all"))) {
		seconds, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		if at, _ := strconv.Atoi(seconds); oldest == "" || at < oldestTime {
			oldest, oldestTime = commit, at
		}
	}
	return oldest
}

// remoteOf returns origin, or else the first remote.
func remoteOf(gitDir string) string {
	first := ""
	for line := range strings.Lines(git(gitDir, "config", "--local", "--get-regexp", `^remote\..*\.url$`)) {
		name, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "remote.origin.url" {
			return normalRemote(address)
		}
		first = cmp.Or(first, address)
	}
	return normalRemote(first)
}

// normalRemote reduces an address to "host/path", so that it holds no
// credentials and is the same over SSH and HTTPS.
func normalRemote(address string) string {
	_, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		host, path, isSCP := strings.Cut(address, ":")
		if !isSCP || len(host) == 1 || strings.Contains(host, "/") {
			return address // a local folder
		}
		rest = host + "/" + strings.TrimPrefix(path, "/")
	}
	// A password may hold any character, so it is cut off before parsing.
	parsed, err := url.Parse("//" + rest[strings.LastIndex(rest, "@")+1:])
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname()) + strings.TrimSuffix(strings.TrimRight(parsed.Path, "/"), ".git")
}

// git returns a command's output, or nothing if git is missing or fails.
func git(gitDir string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, "git", append([]string{"--git-dir", gitDir}, args...)...).Output()
	if err != nil {
		return ""
	}
	return string(out)
}
