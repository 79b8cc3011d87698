package gitsync

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// busyFile marks a clone that is in use. If a killed process left it behind, the clone
// is made again, which loses nothing.
const busyFile = "jiyi-busy"

// clone is a bare copy of a remote. It has no work tree, so no path or symlink from
// the remote is ever created on disk.
type clone struct {
	runner gitRunner
	dir    string
	branch string // as a full ref
	tip    string // empty while the remote has no commit
}

// entry is one file of a commit.
type entry struct {
	blob    string
	size    int
	regular bool
}

// openClone brings the clone in dir up to date with a remote, and marks it as busy.
// It returns a clone to release even with an error.
func openClone(ctx context.Context, runner gitRunner, dir, remote string) (*clone, error) {
	c := &clone{runner: runner, dir: dir}
	reusable := c.has("HEAD") && !c.has(busyFile)
	if !reusable {
		if err := c.create(ctx, remote); err != nil {
			return c, err
		}
	}
	if err := c.markBusy(); err != nil {
		return c, err
	}
	if reusable {
		return c, c.fetch(ctx)
	}
	return c, c.findTip(ctx)
}

func (c *clone) has(file string) bool {
	_, err := os.Stat(filepath.Join(c.dir, file))
	return err == nil
}

// create replaces whatever is in the clone's folder with a new clone.
func (c *clone) create(ctx context.Context, remote string) error {
	if err := os.RemoveAll(c.dir); err != nil {
		return err
	}
	temp := c.dir + ".new"
	if err := os.RemoveAll(temp); err != nil {
		return err
	}
	if err := os.MkdirAll(temp, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	// Before 2.38.2, git refuses --origin together with --bare.
	_, err := c.runner.run(ctx, nil, "-c", "clone.defaultRemoteName=origin", "clone", "--quiet", "--bare", "--no-local", "--no-tags",
		"--template=", "--config=core.sharedRepository=0600", "--config=gc.autoDetach=false", "--", remote, temp)
	if err != nil {
		return err
	}
	return os.Rename(temp, c.dir)
}

func (c *clone) markBusy() error { return os.WriteFile(filepath.Join(c.dir, busyFile), nil, 0o600) }

// release marks the clone as safe for the next sync to reuse.
func (c *clone) release() { os.Remove(filepath.Join(c.dir, busyFile)) }

func (c *clone) git(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	return c.runner.run(ctx, stdin, append([]string{"--git-dir", c.dir}, args...)...)
}

func (c *clone) fetch(ctx context.Context) error {
	if _, err := c.git(ctx, nil, "fetch", "--quiet", "--prune", "--no-tags", "origin", "+refs/heads/*:refs/heads/*"); err != nil {
		return err
	}
	return c.findTip(ctx)
}

// findTip picks the remote's default branch, or its first if that has no commit. The
// clone's own HEAD names only the first branch of an empty remote: it is never updated,
// and a git before 2.31 guesses it.
func (c *clone) findTip(ctx context.Context) error {
	refs, err := c.git(ctx, nil, "for-each-ref", "--format=%(refname) %(objectname)", "refs/heads")
	if err != nil {
		return err
	}
	if len(refs) == 0 {
		if refs, err = c.git(ctx, nil, "symbolic-ref", "HEAD"); err != nil {
			return err
		}
	}
	branches := strings.Split(strings.TrimSpace(string(refs)), "\n")
	c.branch, c.tip, _ = strings.Cut(branches[0], " ")
	if len(branches) == 1 {
		return nil
	}
	head, err := c.git(ctx, nil, "ls-remote", "--symref", "origin", "HEAD")
	if err != nil {
		return err
	}
	for _, line := range branches {
		if branch, tip, _ := strings.Cut(line, " "); bytes.HasPrefix(head, []byte("ref: "+branch+"\tHEAD")) {
			c.branch, c.tip = branch, tip
		}
	}
	return nil
}

// descendsFrom reports whether the remote's history still holds a commit.
func (c *clone) descendsFrom(ctx context.Context, commit string) bool {
	if commit == c.tip {
		return true
	}
	_, err := c.git(ctx, nil, "merge-base", "--is-ancestor", commit, c.tip)
	return err == nil
}

// list returns the files under a folder of a commit, by path.
func (c *clone) list(ctx context.Context, commit, folder string) (map[string]entry, error) {
	files := map[string]entry{}
	if commit == "" {
		return files, nil
	}
	listing, err := c.git(ctx, nil, "ls-tree", "-r", "-l", "-z", commit, "--", folder)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(string(listing), "\x00") {
		metadata, path, _ := strings.Cut(line, "\t") // mode, type, id and size
		if fields := strings.Fields(metadata); len(fields) == 4 {
			size, _ := strconv.Atoi(fields[3]) // a submodule has none
			files[path] = entry{blob: fields[2], size: size, regular: strings.HasPrefix(fields[0], "100")}
		}
	}
	return files, nil
}

// read returns the content of blobs, in their order.
func (c *clone) read(ctx context.Context, blobs []string) ([][]byte, error) {
	if len(blobs) == 0 {
		return nil, nil
	}
	output, err := c.git(ctx, strings.NewReader(strings.Join(blobs, "\n")), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	stream := bufio.NewReader(bytes.NewReader(output))
	contents := make([][]byte, len(blobs))
	for i := range contents {
		var size int
		if _, err := fmt.Fscanln(stream, &size); err != nil {
			return nil, fmt.Errorf("read %s: %w", blobs[i], err)
		}
		contents[i] = make([]byte, size+1) // with the newline that git adds
		if _, err := io.ReadFull(stream, contents[i]); err != nil {
			return nil, fmt.Errorf("read %s: %w", blobs[i], err)
		}
		contents[i] = contents[i][:size]
	}
	return contents, nil
}

// commit commits files on top of the tip, and returns the commit's id and each file's
// blob id. The paths are not quoted, so they must consist of safe names.
func (c *clone) commit(ctx context.Context, by identity, message string, files map[string][]byte) (string, map[string]string, error) {
	paths := slices.Sorted(maps.Keys(files))
	var script bytes.Buffer
	for i, path := range paths {
		fmt.Fprintf(&script, "blob\nmark :%d\ndata %d\n%s\nget-mark :%[1]d\n", i+1, len(files[path]), files[path])
	}
	last := len(paths) + 1
	fmt.Fprintf(&script, "commit refs/jiyi/outgoing\nmark :%d\n", last)
	fmt.Fprintf(&script, "committer %s <%s> now\ndata %d\n%s\n", by.name, by.email, len(message), message)
	if c.tip != "" {
		fmt.Fprintf(&script, "from %s\n", c.tip)
	}
	for i, path := range paths {
		fmt.Fprintf(&script, "M 100644 :%d %s\n", i+1, path)
	}
	fmt.Fprintf(&script, "\nget-mark :%d\n", last)

	output, err := c.git(ctx, &script, "fast-import", "--quiet", "--force", "--date-format=now")
	if err != nil {
		return "", nil, err
	}
	objects := strings.Fields(string(output))
	blobs := map[string]string{}
	for i, path := range paths {
		blobs[path] = objects[i]
	}
	return objects[len(paths)], blobs, nil
}

// push never forces, so it fails if the remote has new commits since the fetch.
func (c *clone) push(ctx context.Context, commit string) error {
	_, err := c.git(ctx, nil, "push", "--quiet", "--no-verify", "origin", commit+":"+c.branch)
	return err
}
