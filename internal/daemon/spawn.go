package daemon

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/internal/config"
)

// spawn runs `jiyi serve` detached from this process, its terminal and its
// environment. The channel tells of its exit.
func spawn(home config.Home, flags ...string) (<-chan error, error) {
	binary, err := serverBinary()
	if err != nil {
		return nil, err
	}
	output, err := newOutput(home)
	if err != nil {
		return nil, err
	}
	defer output.Close()

	cmd := exec.Command(binary, append([]string{"serve"}, flags...)...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.SysProcAttr = string(home), environment(home), output, detached()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	return exited, nil
}

func outputPath(home config.Home) string { return home.Path("logs", "stderr.log") }

// newOutput creates the file for a server's stderr. What the last one printed,
// such as a crash, is kept beside it.
func newOutput(home config.Home) (*os.File, error) {
	if err := os.MkdirAll(home.Path("logs"), 0o700); err != nil {
		return nil, err
	}
	if info, err := os.Stat(outputPath(home)); err == nil && info.Size() > 0 {
		_ = os.Rename(outputPath(home), home.Path("logs", "stderr-previous.log")) // a courtesy, and no reason not to start
	}
	return os.OpenFile(outputPath(home), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
}

// inherited names the variables that a server takes from whichever process
// starts it; a final _ stands for any ending. Nothing here picks an account or
// an endpoint at Anthropic.
var inherited = []string{
	"JIYI_", "HOME", "USER", "LOGNAME", "PATH", "TMPDIR", "TZ", "LANG", "LC_", "XDG_",
	"SSL_CERT_", "SSH_AUTH_SOCK", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "HF_ENDPOINT", "OPENCODE_DB",
	"GIT_SSH", "GIT_SSH_", "GIT_SSL_", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_PROXY_", "ALL_PROXY", // for a sync from the dashboard
	"USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "PATHEXT", "COMSPEC", "TEMP", "TMP",
	"GORACE", // where a build with -race writes its reports
}

func environment(home config.Home) []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return !slices.ContainsFunc(inherited, func(allowed string) bool {
			return name == allowed || strings.HasSuffix(allowed, "_") && strings.HasPrefix(name, allowed)
		})
	})
	// The server starts in another folder, so its paths must be absolute.
	env = append(env, "JIYI_HOME="+string(home), "JIYI_CACHE="+config.CacheDir())
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		if dir, err := filepath.Abs(os.Getenv(name)); err == nil && os.Getenv(name) != "" {
			env = append(env, name+"="+dir)
		}
	}
	return env
}
