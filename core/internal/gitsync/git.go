package gitsync

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// gitTimeout bounds one command, such as a push that waits on a dead network.
const gitTimeout = 3 * time.Minute

// repositoryVariables point git at one repository, as when jiyi is run from a git hook.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_CONFIG", "GIT_NAMESPACE", "GIT_QUARANTINE_PATH",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
}

// gitRunner runs the user's git with their credentials, but never lets it prompt.
type gitRunner struct{ env []string }

// newGitRunner returns a runner with the user's environment or, if that is empty, this process's.
func newGitRunner(env []string) gitRunner {
	if len(env) == 0 {
		env = os.Environ()
	}
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(repositoryVariables, name)
	})
	return gitRunner{append(env, "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never", "GIT_ASKPASS=", "SSH_ASKPASS=")}
}

func (g gitRunner) run(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Env = g.env
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = stdin, &stderr, time.Second
	output, err := cmd.Output()
	switch {
	case err == nil:
		return output, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, memory.Errorf(memory.Unavailable, "Sync needs git, which is not on the PATH. Install it, run `jiyi stop`, and try again.")
	case ctx.Err() != nil:
		return nil, fmt.Errorf("git: %w", ctx.Err())
	}
	message := strings.Join(strings.Fields(redact.Text(stderr.String())), " ")
	return nil, errors.New(strings.TrimSuffix(cmp.Or(message, err.Error()), ".") + ".")
}

// identity is the user's name and email address in git.
type identity struct{ name, email string }

func (g gitRunner) identity(ctx context.Context) identity {
	setting := func(key, fallback string) string {
		value, _ := g.run(ctx, nil, "config", "--get", key) // git fails if the key is not set
		return cmp.Or(sanitizeName(string(value)), fallback)
	}
	defaultName := cmp.Or(sanitizeName(os.Getenv("USER")), "jiyi")
	return identity{setting("user.name", defaultName), setting("user.email", "jiyi@localhost")}
}

// sanitizeName reduces a name to one short line that is safe in a commit's header.
func sanitizeName(name string) string {
	const maxRunes = 80
	words := strings.FieldsFunc(name, func(r rune) bool { return r <= ' ' || r == '<' || r == '>' })
	return clip.Runes(strings.Join(words, " "), maxRunes)
}
