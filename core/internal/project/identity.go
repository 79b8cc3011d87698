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

	"jiyi/core/memory"
)

// identity identifies a git repository wherever its folder is. Without git, or
// before the first commit, parts of it are empty.
type identity struct{ remote, rootCommit string }

func identityOf(p memory.Project) identity { return identity{p.Remote, p.RootCommit} }

func hasIdentity(p memory.Project) bool { return identityOf(p) != identity{} }

// isSameRepository reports whether two identities have the same root commit and remote.
func (id identity) isSameRepository(other identity) bool {
	return id.rootCommit != "" && id.rootCommit == other.rootCommit && SameRemotePath(id.remote, other.remote)
}

// SameRepository reports whether two projects, perhaps of two machines, are checkouts of one repository.
func SameRepository(a, b memory.Project) bool { return identityOf(a).isSameRepository(identityOf(b)) }

// SameRemotePath reports whether two projects' remotes have the same path, in any case.
// The host is left out, since an SSH alias can give it any name. So this identifies a
// repository only together with its root commit.
func SameRemotePath(a, b string) bool {
	_, pathA, _ := strings.Cut(a, "/")
	_, pathB, _ := strings.Cut(b, "/")
	return a == b || pathA != "" && strings.EqualFold(pathA, pathB)
}

// withFallback fills in what git could not tell from the project's stored identity.
func (id identity) withFallback(p memory.Project) identity {
	if id.rootCommit != "" {
		return id
	}
	return identity{cmp.Or(id.remote, p.Remote), p.RootCommit}
}

// identityCache asks git for a repository's identity, and asks again only when
// the repository has changed.
type identityCache struct {
	mu       sync.Mutex
	byGitDir map[string]cachedIdentity
}

type cachedIdentity struct {
	identity
	stamp       string
	rootIsFinal bool // the history is too long to walk again, and its root is unlikely to change
}

func (c *identityCache) get(gitDir string) identity {
	if gitDir == "" {
		return identity{}
	}
	c.mu.Lock()
	cached := c.byGitDir[gitDir]
	c.mu.Unlock()
	stamp := changeStamp(gitDir)
	if cached.stamp == stamp {
		return cached.identity
	}
	cached.stamp, cached.remote = stamp, readRemote(gitDir)
	if !cached.rootIsFinal {
		start := time.Now()
		cached.rootCommit = readRootCommit(gitDir)
		cached.rootIsFinal = cached.rootCommit != "" && time.Since(start) > time.Second
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byGitDir[gitDir] = cached
	return cached.identity
}

// changeStamp returns a string that changes when a repository gets a commit or a remote.
func changeStamp(gitDir string) string {
	var stamp strings.Builder
	for _, name := range []string{"config", "logs/HEAD", "refs/heads", "reftable"} {
		if info, err := os.Stat(filepath.Join(gitDir, name)); err == nil {
			fmt.Fprint(&stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// readRootCommit returns the oldest commit without a parent, whichever branch is
// checked out.
func readRootCommit(gitDir string) string {
	oldest, oldestTime := "", 0
	roots := git(gitDir, "rev-list", "--max-parents=0", "--timestamp", "--all")
	for _, line := range slices.Sorted(strings.Lines(roots)) {
		seconds, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		if commitTime, _ := strconv.Atoi(seconds); oldest == "" || commitTime < oldestTime {
			oldest, oldestTime = commit, commitTime
		}
	}
	return oldest
}

// readRemote returns the address of origin, or else of the first remote.
func readRemote(gitDir string) string {
	first := ""
	for line := range strings.Lines(git(gitDir, "config", "--local", "--get-regexp", `^remote\..*\.url$`)) {
		name, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "remote.origin.url" {
			return normalizeRemote(address)
		}
		first = cmp.Or(first, address)
	}
	return normalizeRemote(first)
}

// normalizeRemote reduces an address to "host/path", so that it holds no
// credentials and is the same over SSH and HTTPS.
func normalizeRemote(address string) string {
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
