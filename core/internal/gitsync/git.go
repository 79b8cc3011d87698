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
	"strings"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

// gitDeadline bounds one command, such as a push that waits on a dead network.
const gitDeadline = 3 * time.Minute

// git runs the user's own git, with their credentials, but never lets it ask.
func git(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never", "GIT_ASKPASS=", "SSH_ASKPASS=")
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
	said := strings.Join(strings.Fields(redact.Text(stderr.String())), " ")
	return nil, errors.New(strings.TrimSuffix(cmp.Or(said, err.Error()), ".") + ".")
}

// identity is who the user is to git.
type identity struct{ name, email string }

func whoAmI(ctx context.Context) identity {
	setting := func(key, fallback string) string {
		value, _ := git(ctx, nil, "config", "--get", key) // unset is an error to git
		return cmp.Or(plainName(string(value)), fallback)
	}
	return identity{setting("user.name", cmp.Or(plainName(os.Getenv("USER")), "jiyi")), setting("user.email", "jiyi@localhost")}
}

// plainName reduces a name to one short line that can stand in a commit's header.
func plainName(name string) string {
	const longest = 80
	words := strings.FieldsFunc(name, func(r rune) bool { return r <= ' ' || r == '<' || r == '>' })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), longest)])
}
