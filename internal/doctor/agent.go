package doctor

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// ThisProgram returns how Claude Code should run this binary on a data folder.
// The path is the one it was started by, since a symlink survives an upgrade.
func ThisProgram(home config.Home) agent.Program {
	p := agent.Program{Env: map[string]string{}}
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

func checkAgent(lang i18n.Lang, home config.Home, adapter agent.Adapter) []memory.Check {
	hooks, server := memory.Check{ID: "hooks", Name: lang.T("Hooks")}, memory.Check{ID: "mcp", Name: "MCP"}
	this, reinstall := ThisProgram(home), lang.T("Run `jiyi init`.")
	found, err := adapter.Check(this, "")
	if err != nil {
		return []memory.Check{hooks.Fail(lang.Error(err), reinstall)}
	}

	var mismatch string
	for _, program := range found.Hooks {
		mismatch = cmp.Or(mismatch, difference(lang, program, this))
	}
	switch {
	case len(found.MissingEvents) > 0:
		hooks = hooks.Fail(lang.T("Not registered in %s: %s", found.HooksFile, strings.Join(found.MissingEvents, ", ")), reinstall)
	case mismatch != "":
		hooks = hooks.Fail(mismatch, reinstall)
	case len(found.Blockers) > 0:
		hooks = hooks.Fail(lang.Error(found.Blockers[0].Problem), lang.Error(found.Blockers[0].Remedy))
	case os.Getenv("JIYI_DISABLE") == "1":
		hooks = hooks.Warn(lang.T("JIYI_DISABLE=1 makes hooks do nothing."), lang.T("Unset it before you start Claude Code."))
	default:
		hooks = hooks.Pass(found.HooksFile)
	}

	if found.Server.Binary == "" {
		server = server.Warn(lang.T("Not registered, so Claude cannot search memory by itself."), reinstall)
	} else if mismatch := difference(lang, found.Server, this); mismatch != "" {
		server = server.Warn(mismatch, reinstall)
	} else {
		server = server.Pass(found.Server.Binary)
	}
	return []memory.Check{hooks, server}
}

// difference says how a registered program is not this one, if it is not.
func difference(lang i18n.Lang, registered, this agent.Program) string {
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
