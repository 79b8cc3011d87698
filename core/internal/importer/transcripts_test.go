package importer

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/internal/capture"
	"jiyi/core/internal/distill/rules"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/queue"
)

func (m machine) transcripts(request memory.Import) memory.Imported {
	home := config.Home(m.folder("data"))
	capturer := capture.New(m.store, rules.New(m.store), m.projects, queue.Open(home), config.Open(home), slog.New(slog.DiscardHandler))
	if request.From = memory.FromTranscripts; request.Path == "" {
		request.Path = m.folder("claude")
	}
	return must(m.importer(request).Transcripts(m.Context(), capturer))
}

func TestTranscripts(t *testing.T) {
	m := newMachine(t)
	first, second := m.folder("项目/记忆"), m.folder("工作/笔记")
	path := m.transcript(first, "s1", "记住：部署走 release 分支")
	m.transcript(second, "s2", "记住：金额用整数分存储")
	m.file(kept(first, "s1/subagents/agent-1.jsonl"), string(must(os.ReadFile(path))))
	m.file("claude/history.jsonl", string(must(os.ReadFile(path))))

	m.wantCounts(m.transcripts(memory.Import{Preview: true}), "2 added")
	m.wantProjects()
	m.wantCounts(m.transcripts(memory.Import{Project: second}), "1 added")
	m.wantProjects("笔记: 金额用整数分存储")
	m.wantCounts(m.transcripts(memory.Import{}), "1 added, 1 unchanged")
	m.wantProjects("笔记: 金额用整数分存储", "记忆: 部署走 release 分支")
	m.wantCounts(m.transcripts(memory.Import{Preview: true}), "2 unchanged")

	session := must(m.store.Session("s1"))
	session.Forgotten = true
	if err := m.store.SaveSession(session); err != nil {
		t.Fatal(err)
	}
	m.wantCounts(m.transcripts(memory.Import{}), "1 unchanged, 1 skipped")
}

func TestTranscriptsOfAnotherMachineGoToTheProjectNamed(t *testing.T) {
	m := newMachine(t)
	path := m.transcript("/Users/someone/app", "s1", "记住：部署走 release 分支")
	m.transcripts(memory.Import{Path: filepath.Dir(path), Project: m.folder("here")})
	m.wantProjects("here: 部署走 release 分支")
}

func TestThePreviewCountsWhatTheImportTakes(t *testing.T) {
	m := newMachine(t)
	m.file("data/config.toml", "capture.unattended = false")
	app, diary := m.folder("app"), m.folder("diary")
	must(m.store.SaveProject(memory.Project{Name: "diary", Folders: []string{diary}, CaptureOff: true}))
	content := string(must(os.ReadFile(m.transcript(app, "s1", "hi"))))
	m.file(kept(app, "copy.jsonl"), content)
	m.file(kept(app, "script.jsonl"), strings.NewReplacer("s1", "s2", `"cwd"`, `"entrypoint":"sdk-cli","cwd"`).Replace(content))
	m.transcript(diary, "s3", "hi")
	m.transcript("", "s4", "hi")
	for _, preview := range []bool{true, false} {
		m.wantCounts(m.transcripts(memory.Import{Preview: preview}), "1 added, 1 unchanged, 3 skipped")
	}
}

func TestAChosenProjectTakesNoSessionOfAnother(t *testing.T) {
	m := newMachine(t)
	shop, blog, deleted := m.folder("项目/商城"), m.folder("项目/博客"), filepath.Join(m.root, "项目/旧的")
	shared := filepath.Dir(m.transcript(shop, "s1", "记住：金额用整数分存储"))
	m.transcript(blog, "s2", "记住：部署走 release 分支")
	m.transcript(deleted, "s3", "记住：日志保留三十天")
	m.wantCounts(m.transcripts(memory.Import{Path: shared, Project: shop}), "1 added, 2 skipped")
	m.wantProjects("商城: 金额用整数分存储")
}
