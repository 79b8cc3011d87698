package llm

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// program runs an agent's client for one call. Long texts reach it in files or on
// standard input: on Windows a client may be a .cmd file, which cuts an argument at its first line break.
type program struct {
	name   string
	env    []string
	folder string // where it runs
}

// tempFile writes a file for the client to read, which the caller removes.
func tempFile(content string) (path string, err error) {
	file, err := os.CreateTemp("", "jiyi-call-")
	if err != nil {
		return "", callError{fault: ServerError, message: err.Error()}
	}
	_, err = file.WriteString(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
		return "", callError{fault: ServerError, message: err.Error()}
	}
	return file.Name(), nil
}

// output returns what the program printed, which says more than its exit code.
func (p program) output(ctx context.Context, stdin string, args ...string) (stdout, stderr []byte) {
	var out, errs boundedBuffer
	cmd := exec.CommandContext(ctx, p.name, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.folder, p.env, strings.NewReader(stdin), &out, &errs
	cmd.WaitDelay = time.Second // for a descendant that keeps the pipes open
	_ = runInProcessGroup(cmd)
	return out.data, errs.data
}

// jsonArgument writes JSON on one line, and without the characters that cmd.exe acts on.
func jsonArgument(object string) string {
	escape := strings.NewReplacer("&", `\u0026`, "|", `\u007c`, "<", `\u003c`, ">", `\u003e`, "^", `\u005e`, "%", `\u0025`, "!", `\u0021`)
	return escape.Replace(gjson.Get(object, "@ugly").Raw)
}

// inherited names the variables that the child takes from the server; a final _
// stands for any ending. None of them picks an account or an endpoint.
var inherited = []string{
	"HOME", "USER", "LOGNAME", "PATH", "TMPDIR", "TZ", "LANG", "LC_", "XDG_", "CLAUDE_CONFIG_DIR", "CODEX_HOME",
	"SSL_CERT_", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY",
	"USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "PATHEXT", "COMSPEC", "TEMP", "TMP",
}

func inheritedEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return !slices.ContainsFunc(inherited, func(allowed string) bool {
			return name == allowed || strings.HasSuffix(allowed, "_") && strings.HasPrefix(name, allowed)
		})
	})
}

// boundedBuffer keeps the beginning of what is written to it.
type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p[:min(len(p), maxReplyBytes-len(b.data))]...)
	return len(p), nil
}
