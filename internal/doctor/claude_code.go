package doctor

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// ThisProgram returns how Claude Code should run this binary on a data folder.
// The path is the one it was started by, since a symlink survives an upgrade.
func ThisProgram(home config.Home) claudecode.Program {
	p := claudecode.Program{Env: map[string]string{}}
	p.Binary, _ = os.Executable() // without it, the checks say that the hooks point elsewhere
	if called, err := exec.LookPath(os.Args[0]); err == nil && sameFile(called, p.Binary) {
		if called, err := filepath.Abs(called); err == nil {
			p.Binary = called
		}
	}
	if !home.IsDefault() {
		p.Env["JIYI_HOME"] = string(home)
	}
	if os.Getenv("JIYI_CACHE") != "" {
		p.Env["JIYI_CACHE"] = config.CacheDir()
	}
	return p
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func checkClaudeCode(lang i18n.Lang, home config.Home) []memory.Check {
	hooks, server := memory.Check{ID: "hooks", Name: lang.T("Hooks")}, memory.Check{ID: "mcp", Name: "MCP"}
	this, reinstall := ThisProgram(home), lang.T("Run `jiyi init`.")
	found, err := this.Registered()
	if err != nil {
		return []memory.Check{hooks.Fail(lang.Error(err), reinstall)}
	}

	var missing []string
	var astray string
	for _, event := range claudecode.Events() {
		if program, ok := found.Hooks[event]; ok {
			astray = cmp.Or(astray, difference(lang, program, this))
		} else {
			missing = append(missing, event)
		}
	}
	switch {
	case len(missing) > 0:
		hooks = hooks.Fail(lang.T("Not registered in %s: %s", claudecode.SettingsPath(), strings.Join(missing, ", ")), reinstall)
	case astray != "":
		hooks = hooks.Fail(astray, reinstall)
	case found.Disabled:
		hooks = hooks.Fail(lang.T("Claude Code has all hooks turned off."), lang.T("Remove disableAllHooks from %s.", claudecode.SettingsPath()))
	case os.Getenv("JIYI_DISABLE") == "1":
		hooks = hooks.Warn(lang.T("JIYI_DISABLE=1 makes hooks do nothing."), lang.T("Unset it before you start Claude Code."))
	default:
		hooks = hooks.Pass(claudecode.SettingsPath())
	}

	if found.Server.Binary == "" {
		server = server.Warn(lang.T("Not registered, so Claude cannot search memory by itself."), reinstall)
	} else if astray := difference(lang, found.Server, this); astray != "" {
		server = server.Warn(astray, reinstall)
	} else {
		server = server.Pass(found.Server.Binary)
	}
	return []memory.Check{hooks, server}
}

// difference says how a registered program is not this one, if it is not.
func difference(lang i18n.Lang, registered, this claudecode.Program) string {
	binary, err := exec.LookPath(registered.Binary)
	switch {
	case err != nil:
		return lang.T("Claude Code runs %s, which is missing.", registered.Binary)
	case !sameFile(binary, this.Binary):
		return lang.T("Claude Code runs %s, not this binary.", registered.Binary)
	case registered.Env["JIYI_HOME"] != this.Env["JIYI_HOME"]:
		return lang.T("Claude Code uses the data folder %s, not this one.", cmp.Or(registered.Env["JIYI_HOME"], "~/.jiyi"))
	}
	return ""
}
