package capture

import (
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/claudecode"
)

// What an exchange keeps, in bytes and in items, however long it ran.
const (
	longestPrompt = 8 << 10
	longestPaste  = 2 << 10
	longestAnswer = 8 << 10
	longestNote   = 800
	longestTask   = 200
	longestPath   = 300

	mostNotes  = 10
	mostFiles  = 50
	mostErrors = 6
	mostTasks  = 20
)

// extend adds a redacted entry to the exchange that it belongs to.
func extend(e *memory.Exchange, entry claudecode.Entry, roots []string) {
	switch entry.Kind {
	case claudecode.AssistantSaid:
		e.Answer = trim(strings.TrimSpace(e.Answer+"\n\n"+entry.Text), longestAnswer)
	case claudecode.ToolCalled:
		e.Notes, e.Answer = withNote(e.Notes, trim(e.Answer, longestNote)), ""
	case claudecode.FileChanged:
		if file := relative(entry.Text, roots); file != "" && len(e.Files) < mostFiles && !slices.Contains(e.Files, file) {
			e.Files = append(e.Files, file)
		}
	case claudecode.CommandFailed:
		e.Errors = withError(e.Errors, rules.ErrorIn(entry.Text))
	case claudecode.TasksCleared:
		e.Tasks = nil
	case claudecode.TaskOpened:
		if len(e.Tasks) < mostTasks && entry.Text != "" {
			e.Tasks = append(e.Tasks, memory.Task{ID: trim(entry.ID, longestTask), Text: trim(entry.Text, longestTask)})
		}
	case claudecode.TaskClosed:
		e.Tasks = slices.DeleteFunc(e.Tasks, func(task memory.Task) bool { return task.ID == entry.ID })
	}
}

// withNote makes room by dropping the shortest note, as findings are longer than
// announcements of the next step.
func withNote(notes []string, note string) []string {
	if note == "" {
		return notes
	}
	if len(notes) == mostNotes {
		shortest := slices.Index(notes, slices.MinFunc(notes, func(a, b string) int { return len(a) - len(b) }))
		notes = slices.Delete(notes, shortest, shortest+1)
	}
	return append(notes, note)
}

// withError keeps the first error and the latest ones.
func withError(errors []string, line string) []string {
	if line == "" || slices.Contains(errors, line) {
		return errors
	}
	if len(errors) == mostErrors {
		errors = slices.Delete(errors, 1, 2)
	}
	return append(errors, line)
}

// relative returns a file's path within the project, and nothing for one outside it.
func relative(file string, roots []string) string {
	for _, spelling := range []func(string) string{absolute, func(f string) string { return project.Canonical(absolute(f)) }} {
		for _, root := range roots {
			inside, err := filepath.Rel(root, spelling(file))
			if err != nil || !filepath.IsLocal(inside) || len(inside) > longestPath {
				continue
			}
			inside = filepath.ToSlash(inside)
			if inWorktree, ok := strings.CutPrefix(inside, ".claude/worktrees/"); ok {
				_, inside, _ = strings.Cut(inWorktree, "/")
			}
			if strings.HasPrefix(inside, ".claude/projects/") || strings.HasPrefix(inside, ".claude/plans/") {
				return "" // the client's own notes, in a session started in the home folder
			}
			return inside
		}
	}
	return ""
}

// trimPrompt shortens what was pasted before what was typed. A note to remember
// stays whole, or too long to be stored: it is never cut.
func trimPrompt(prompt string) string {
	if len(prompt) <= longestPaste {
		return prompt
	}
	if AsksToRemember(prompt) {
		return trim(prompt, memory.MaxMemoryBytes+longestPaste)
	}
	const closing = "</pasted_content"
	parts := strings.Split(prompt, closing)
	for i, part := range parts[:len(parts)-1] {
		if start := strings.Index(part, "<pasted_content"); start >= 0 {
			parts[i] = part[:start] + trim(part[start:], longestPaste)
		}
	}
	return trim(strings.Join(parts, closing), longestPrompt)
}

// trim keeps the beginning and the end of a text that is over a size in bytes.
func trim(text string, size int) string {
	const gap = "\n[…]\n"
	if len(text) <= size {
		return text
	}
	half := (size - len(gap)) / 2
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}
