package importer

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// database makes one in WAL mode, and leaves it open as a running claude-mem would.
func (m machine) database(statements string) claudeMemDB {
	db := must(openClaudeMemDB(filepath.Join(m.folder("claude-mem"), "claude-mem.db")))
	db.SetMaxOpenConns(1)
	m.Cleanup(func() { db.Close() })
	must(db.Exec("PRAGMA journal_mode = WAL;" + statements))
	return db
}

func (m machine) claudeMem(request memory.Import) (memory.Imported, error) {
	if request.From = memory.FromClaudeMem; request.Path == "" {
		request.Path = m.folder("claude-mem")
	}
	return m.importer(request).ClaudeMem(m.Context())
}

func fingerprint(dir string) (files []string) {
	for _, entry := range must(os.ReadDir(dir)) {
		files = append(files, fmt.Sprintf("%s %v %x", entry.Name(), must(entry.Info()).ModTime(), sha256.Sum256(must(os.ReadFile(filepath.Join(dir, entry.Name()))))))
	}
	return files
}

func TestClaudeMemSample(t *testing.T) {
	m := newMachine(t)
	request := memory.Import{Path: testkit.Shared(t, "peers", "claude-mem-sample.db")}
	report := must(m.claudeMem(request))
	if got := fmt.Sprint(report.Projects); got != "[{shop-api /home/dev/shop-api true 19} {笔记应用 /home/dev/笔记应用 true 17}]" {
		t.Errorf("projects are %s", got)
	}
	m.wantCounts(must(m.claudeMem(request)), "36 unchanged")
}

func TestOldClaudeMemInUse(t *testing.T) {
	m := newMachine(t)
	db := m.database(`
		CREATE TABLE observations (id INTEGER PRIMARY KEY, sdk_session_id, project, text, type, created_at, created_at_epoch);
		CREATE TABLE session_summaries (id INTEGER PRIMARY KEY, sdk_session_id, project, request, completed, next_steps, files_edited, created_at_epoch);
		CREATE TABLE sdk_sessions (id INTEGER PRIMARY KEY, claude_session_id, sdk_session_id, project);
		INSERT INTO sdk_sessions VALUES (1, 's1', 'm1', 'app');
		INSERT INTO observations VALUES
			(1, 'm1', 'app', '数据库密码是 Xk92mfQ7zz', 'bugfix', NULL, 1769817600000),
			(2, 'm1', 'app/feature', 'in a worktree', 'odd', '2026-02-01T00:00:00.000Z', NULL),
			(3, 'm1', 'app', NULL, 'change', NULL, 1769817600001),
			(4, 'm2', 'observer-sessions', 'noise', 'change', NULL, 1769817600002);
		INSERT INTO session_summaries VALUES (1, 'm1', 'app', 'ask', 'half', NULL, 'bare/path.go', 1772000000000);`)
	before := fingerprint(m.folder("claude-mem"))
	m.wantCounts(must(m.claudeMem(memory.Import{})), "3 added, 2 skipped")
	if after := fingerprint(m.folder("claude-mem")); len(before) != 3 || !slices.Equal(before, after) {
		t.Errorf("the source went from %v to %v", before, after)
	}
	m.wantProjects("app: 数据库密码是 [REDACTED]", "app: in a worktree", "app: Done: half")
	all := m.memories()
	if got := fmt.Sprintln(all[0].Kind, all[0].Session, all[0].Created.Unix(), all[2].Files); got != "fix s1 1769817600 [bare/path.go]\n" {
		t.Errorf("fields are %s", got)
	}

	must(db.Exec(`INSERT INTO session_summaries VALUES (2, 'm1', 'app', 'ask', 'all', 'ship', NULL, 1772000000001)`))
	m.wantCounts(must(m.claudeMem(memory.Import{})), "1 added, 1 updated, 2 unchanged, 2 skipped")
	if all := m.memories(); all[2].SupersededBy != all[3].ID || all[3].Body != "Done: all\nNext: ship" {
		t.Errorf("summaries are %+v", all[2:])
	}
}

func TestWhereClaudeMemRowsGo(t *testing.T) {
	m := newMachine(t)
	for _, folder := range []string{"one", "a/two", "b/two", "elsewhere/seen"} {
		must(m.projects.Ensure(m.folder(folder)))
	}
	m.database(fmt.Sprintf(`
		CREATE TABLE observations (id INTEGER PRIMARY KEY, memory_session_id, project, narrative);
		CREATE TABLE sdk_sessions (content_session_id, memory_session_id, project);
		CREATE TABLE tool_uses (content_session_id, project, cwd);
		INSERT INTO sdk_sessions VALUES ('s4', 'm4', 'split');
		INSERT INTO tool_uses VALUES ('s3', 'seen', %q), ('s4', 'split', %q), ('s5', 'split', %q);
		INSERT INTO observations VALUES (1, 'm1', 'one', 'one'), (2, 'm2', 'two', 'two'), (3, 'm3', 'seen', 'seen'),
			(4, 'm4', 'split', 'traced'), (5, 'm6', 'split', 'untraced');`,
		m.folder("seen/src"), m.folder("a/split"), m.folder("b/split")))
	homes := func() (got []string) {
		for _, stored := range m.memories() {
			folders := strings.Join(must(m.store.Project(stored.Project)).Folders, "")
			got = append(got, stored.Body+":"+filepath.ToSlash(strings.TrimPrefix(folders, m.root)))
		}
		return got
	}
	must(m.claudeMem(memory.Import{}))
	if want := []string{"one:/one", "two:", "seen:/seen", "traced:/a/split", "untraced:"}; !slices.Equal(homes(), want) {
		t.Errorf("rows are in %q, want %q", homes(), want)
	}
	m.wantCounts(must(m.claudeMem(memory.Import{Project: m.folder("b/two")})), "1 updated")
	if got := homes()[1]; got != "two:/b/two" {
		t.Errorf("after naming its project, the row is in %q", got)
	}
	if _, err := m.claudeMem(memory.Import{Project: m.folder("elsewhere/seen")}); memory.CodeOf(err) != memory.NotFound {
		t.Errorf("a namesake of another folder got %v", err)
	}
}

func TestNotAClaudeMemDatabase(t *testing.T) {
	m := newMachine(t)
	m.database("CREATE TABLE memories (id)")
	for path, want := range map[string]memory.ErrorCode{
		m.folder("claude-mem"):                          memory.Invalid,
		m.file("text.db", strings.Repeat("text", 1000)): memory.Invalid,
		m.folder("empty"):                               memory.NotFound,
	} {
		if _, err := m.claudeMem(memory.Import{Path: path}); memory.CodeOf(err) != want {
			t.Errorf("%s gave %v, want %s", path, err, want)
		}
	}
}
