package doctor

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// ThisProgram returns how an agent should run this binary on a data folder.
// The path is the one it was started by, since a symlink survives an upgrade.
func ThisProgram(home config.Home) agent.Program {
	p := agent.Program{Env: map[string]string{}}
	p.Binary, _ = os.Executable() // without it, the checks say that the hooks point elsewhere
	if called, err := exec.LookPath(os.Args[0]); err == nil && sameFile(called, p.Binary) {
		if called, err := filepath.Abs(called); err == nil {
			p.Binary = called
		}
	}
	if hookBinary, err := exec.LookPath(agent.HookBinaryFor(p.Binary)); err == nil {
		p.HookBinary = hookBinary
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

// IsConnected reports whether an agent's settings have anything of a jiyi's.
func IsConnected(home config.Home, adapter agent.Adapter) bool {
	found, _ := adapter.Check(ThisProgram(home), "") // what cannot be read is not connected
	return len(found.Hooks) > 0 || found.Server.Binary != ""
}

// checkAgents checks the agents that are connected, and names those that could be.
// If none is connected, that is a failure.
func checkAgents(lang i18n.Lang, home config.Home, folder string) []memory.Check {
	var checks []memory.Check
	var unconnected []agent.Adapter
	settings, _ := config.Open(home).Load() // another check reports a broken file
	checker := func(adapter agent.Adapter) agentChecker {
		return agentChecker{lang, adapter, ThisProgram(home), settings.Inject.MidTurn()}
	}
	for _, adapter := range adapters.All() {
		if IsConnected(home, adapter) {
			checks = append(checks, checker(adapter).check(folder)...)
		} else if adapter.Present() {
			unconnected = append(unconnected, adapter)
		}
	}
	if len(checks) == 0 {
		return checker(append(unconnected, adapters.All()...)[0]).check(folder)
	}
	for _, adapter := range unconnected {
		checks = append(checks, checker(adapter).checkUnconnected())
	}
	return checks
}

type agentChecker struct {
	lang    i18n.Lang
	adapter agent.Adapter
	this    agent.Program
	midTurn bool // the settings ask for recall in the middle of a turn
}

// newCheck adds the agent to a check's id and name. Claude Code's keep their released ones.
func (c agentChecker) newCheck(id, name string) memory.Check {
	if c.adapter.Name() == memory.ClaudeCode {
		return memory.Check{ID: id, Name: name}
	}
	return memory.Check{ID: id + "_" + string(c.adapter.Name()), Name: name + " (" + c.title() + ")"}
}

func (c agentChecker) title() string { return c.adapter.Name().Title() }

func (c agentChecker) reinstall() string { return c.lang.T("Run `jiyi init`.") }

func (c agentChecker) check(folder string) []memory.Check {
	found, err := c.adapter.Check(c.this, folder)
	if err != nil {
		return []memory.Check{c.newCheck("hooks", c.lang.T("Hooks")).Fail(c.lang.Error(err), c.reinstall())}
	}
	return []memory.Check{c.checkHooks(found), c.checkServer(found.Server)}
}

// checkUnconnected only warns of a broken file, since the user may have left the agent out on purpose.
func (c agentChecker) checkUnconnected() memory.Check {
	check := memory.Check{ID: "agent_" + string(c.adapter.Name()), Name: c.title()}
	if _, err := c.adapter.Check(c.this, ""); err != nil {
		return check.Warn(c.lang.Error(err), c.reinstall())
	}
	return check.Pass(c.lang.T("Not connected. `jiyi init --agent %s` connects it.", c.adapter.Name()))
}

func (c agentChecker) checkHooks(found agent.Installation) memory.Check {
	check := c.newCheck("hooks", c.lang.T("Hooks"))
	var mismatch string
	for _, program := range found.Hooks {
		mismatch = cmp.Or(mismatch, c.mismatch(program))
	}
	switch {
	case len(found.MissingEvents) > 0:
		return check.Fail(c.lang.T("Not registered in %s: %s", found.HooksFile, strings.Join(found.MissingEvents, ", ")), c.reinstall())
	case mismatch != "":
		return check.Fail(mismatch, c.reinstall())
	case len(found.Blockers) > 0:
		return check.Fail(c.lang.Error(found.Blockers[0].Problem), c.lang.Error(found.Blockers[0].Remedy))
	case len(found.MissingMidTurn) > 0 && c.midTurn:
		missing := strings.Join(found.MissingMidTurn, ", ")
		return check.Warn(c.lang.T("Nothing is recalled in the middle of a turn. Not registered in %s: %s", found.HooksFile, missing), c.reinstall())
	case os.Getenv("JIYI_DISABLE") == "1":
		return check.Warn(c.lang.T("JIYI_DISABLE=1 makes hooks do nothing."), c.lang.T("Unset it before you start %s.", c.title()))
	}
	return check.Pass(found.HooksFile)
}

func (c agentChecker) checkServer(server agent.Program) memory.Check {
	check := c.newCheck("mcp", "MCP")
	if server.Binary == "" {
		return check.Warn(c.lang.T("Not registered, so %s cannot search memory by itself.", c.title()), c.reinstall())
	}
	if mismatch := c.mismatch(server); mismatch != "" {
		return check.Warn(mismatch, c.reinstall())
	}
	return check.Pass(server.Binary)
}

// mismatch says how a registered program is not this one, if it is not.
func (c agentChecker) mismatch(registered agent.Program) string {
	binary, _ := exec.LookPath(registered.Binary)
	switch missing := registered.MissingBinary(); {
	case missing != "":
		return c.lang.T("%s runs %s, which is missing.", c.title(), missing)
	case !sameFile(binary, c.this.Binary):
		return c.lang.T("%s runs %s, not this binary.", c.title(), registered.Binary)
	case registered.Env["JIYI_HOME"] != c.this.Env["JIYI_HOME"]:
		return c.lang.T("%s uses the data folder %s, not this one.", c.title(), cmp.Or(registered.Env["JIYI_HOME"], "~/.jiyi"))
	}
	return ""
}
