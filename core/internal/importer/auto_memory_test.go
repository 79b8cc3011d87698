package importer

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

// kept returns the name, under the machine's root, of a file that Claude Code keeps for a folder.
func kept(folder, name string) string {
	return filepath.Join("claude", "projects", claudecode.EncodedFolder(folder), name)
}

func (m machine) transcript(folder, session, prompt string) string {
	return m.file(kept(folder, session+".jsonl"), fmt.Sprintf(
		`{"type":"user","uuid":"u-%[1]s","sessionId":%[1]q,"cwd":%[2]q,"timestamp":"2026-01-31T08:00:00Z","message":{"role":"user","content":%[3]q}}`+"\n", session, folder, prompt))
}

func topic(session, body string) string {
	return fmt.Sprintf("---\nname: n\ndescription: 用 pnpm\nmetadata:\n  type: feedback\n  originSessionId: %s\n  modified: 2026-01-31T08:00:00.000Z\n---\n\n%s\n", session, body)
}

func (m machine) autoMemory(request memory.Import) memory.Imported {
	if request.From = memory.FromAutoMemory; request.Path == "" {
		request.Path = m.folder("claude")
	}
	return must(m.importer(request).AutoMemory(m.Context()))
}

func TestAutoMemoryNotes(t *testing.T) {
	m := newMachine(t)
	app := m.folder("my-app")
	m.file(kept(app, "memory/pnpm.md"), "\uFEFF"+strings.ReplaceAll(topic("gone", "Use pnpm."), "\n", "\r\n"))
	m.file(kept(app, "memory/odd.md"), "---\ndescription: not: yaml: [\n---\nOdd header.")
	m.file(kept(app, "memory/empty.md"), "\n")
	m.file(kept(app, "memory/gbk.md"), "\xb5\xc4")
	m.file(kept(app, "memory/MEMORY.md"), "# Memory\n- [pnpm](pnpm.md) — hint\n\n## Build\n- make\n```sh\n# no heading\n```\n## Tests\n- [lost](lost.md) — kept\n")
	m.wantCounts(m.autoMemory(memory.Import{}), "4 added, 1 skipped, 1 refused")
	m.wantProjects("my-app: Use pnpm.", "my-app: Odd header.", "my-app: - make\n```sh\n# no heading\n```", "my-app: - [lost](lost.md) — kept")
	if first := m.memories()[0]; first.Kind != memory.Preference || first.Title != "用 pnpm" || first.Created.Day() != 31 {
		t.Errorf("the topic became %+v", first)
	}

	m.file(kept(app, "memory/pnpm.md"), topic("gone", "Use pnpm 9."))
	m.wantCounts(m.autoMemory(memory.Import{}), "1 updated, 3 unchanged, 1 skipped, 1 refused")
}

func TestCollidingAutoMemoryIsNeverGuessed(t *testing.T) {
	m := newMachine(t)
	first, second := m.folder("项目/记忆"), m.folder("工作/笔记")
	m.transcript(first, "s1", "hi")
	m.file(kept(first, "memory/a.md"), topic("s1", "a"))
	memoryDir := filepath.Dir(m.file(kept(second, "memory/b.md"), topic("expired", "b")))
	unknown := "auto memory " + claudecode.EncodedFolder(first)

	m.autoMemory(memory.Import{Project: second})
	m.wantProjects(unknown + ": b")
	m.autoMemory(memory.Import{})
	m.wantProjects("记忆: a", unknown+": b")
	m.wantCounts(m.autoMemory(memory.Import{Project: second, Path: memoryDir}), "1 updated, 1 skipped")
	m.wantProjects("记忆: a", "笔记: b")
}

func TestChineseFolderNeedsEvidenceOfUse(t *testing.T) {
	m := newMachine(t)
	folder := m.folder("记忆")
	m.file(kept(folder, "memory/a.md"), topic("expired", "a"))
	if report := m.autoMemory(memory.Import{}); len(report.Projects) != 1 || !report.Projects[0].Unlinked {
		t.Errorf("projects are %+v, want one that is unlinked", report.Projects)
	}
	m.transcript(folder, "s1", "hi")
	m.autoMemory(memory.Import{})
	m.wantProjects("记忆: a")
}

func TestAutoMemoryDirectory(t *testing.T) {
	m := newMachine(t)
	app, lib := m.folder("app"), m.folder("lib")
	m.transcript(app, "s1", "hi")
	m.transcript(lib, "s2", "hi")
	m.file("claude/settings.json", fmt.Sprintf(`{"autoMemoryDirectory":%q}`, m.folder("shared")))
	m.file("shared/a.md", topic("s1", "a"))
	m.file("shared/b.md", topic("expired", "b"))
	m.file("lib/.claude/settings.local.json", fmt.Sprintf(`{"autoMemoryDirectory":%q}`, m.folder("own")))
	m.file("own/MEMORY.md", "c")
	m.autoMemory(memory.Import{})
	m.wantProjects("app: a", "auto memory "+m.folder("shared")+": b", "lib: c")
}
