package recall

import (
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// A task is a common job for which a project settles on one of several tools. The
// request for it and the convention about it often have no word in common.
type task struct {
	request phrase.Cues
	tools   string
}

var tasks = []task{
	{
		phrase.NewCues(`^install | ^add…package | ^add…dependency | ^add…library | ^upgrade…to | ^bump | 装一下 | 装下 | 装个 | 装上 | ^安装 | 帮我装 | 帮我安装 | 加…依赖 | 升级…依赖`),
		"pnpm npm yarn bun pip uv poetry conda",
	},
	{
		phrase.NewCues(`^write…test* | ^add…test* | 写…测试 | 写…单测 | 补…测试 | 补…单测 | 加…测试 | 加…单测`),
		"jest vitest mocha pytest unittest testify junit rspec",
	},
	{
		phrase.NewCues(`^format | ^reformat | ^lint | 格式化`),
		"prettier eslint biome gofmt gofumpt ruff rustfmt",
	},
	{
		phrase.NewCues(`^add…column | ^add…table | ^drop…column | ^rename…column | 表…加…字段 | 加…张表 | 建…表`),
		"migration 迁移 alembic flyway liquibase",
	},
	{
		phrase.NewCues(`^add…logging | ^add…logs | 加…日志 | 打…日志`),
		"slog zap logrus zerolog winston pino loguru",
	},
}

// ToolsFor returns the names of the tools among which a project chooses for the task
// that a short prompt asks for, or nothing if it is not such a task.
func ToolsFor(prompt string) []string {
	if !IsShort(prompt) {
		return nil
	}
	p := phrase.Of(prompt)
	for _, t := range tasks {
		if p.Has(t.request) {
			return strings.Fields(t.tools)
		}
	}
	return nil
}

var prescribes = phrase.NewCues(`use | uses | using | always | never | only | must | instead of | 用 | 必须 | 一律 | 统一 | 不要 | 只`)

// IsConvention reports whether a memory says in a few words how the project does something.
func IsConvention(m memory.Memory) bool {
	return m.Kind != memory.Progress && m.Kind != memory.Fix && len(m.Body) <= shortPromptBytes && phrase.Of(m.Body).Has(prescribes)
}
