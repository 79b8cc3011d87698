package capture

import (
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/clip"
)

// What an exchange keeps, in bytes and in items, however long it ran.
const (
	maxPromptBytes = 8 << 10
	maxPasteBytes  = 2 << 10
	maxAnswerBytes = 8 << 10
	maxNoteBytes   = 800
	maxTaskBytes   = 200
	maxPathBytes   = 300

	maxNotes  = 10
	maxFiles  = 50
	maxErrors = 6
	maxTasks  = 20
)

// extend adds a redacted entry to the exchange that it belongs to.
func extend(e *memory.Exchange, entry agent.Entry, roots []string) {
	switch entry.Kind {
	case agent.AssistantSaid:
		e.Answer = clip.Ends(strings.TrimSpace(e.Answer+"\n\n"+entry.Text), maxAnswerBytes)
		addReply(e, entry.Text)
	case agent.ToolCalled:
		e.Notes, e.Answer = withNote(e.Notes, clip.Ends(e.Answer, maxNoteBytes)), ""
	case agent.FileChanged:
		if file := relative(entry.Text, roots); file != "" && len(e.Files) < maxFiles && !slices.Contains(e.Files, file) {
			e.Files = append(e.Files, file)
		}
	case agent.CallFailed:
		addFailure(e, entry, roots)
	case agent.CallSucceeded:
		addSuccess(e, entry, roots)
	case agent.TasksCleared:
		e.Tasks = nil
	case agent.TaskOpened:
		if len(e.Tasks) < maxTasks && entry.Text != "" {
			e.Tasks = append(e.Tasks, memory.Task{ID: clip.Ends(entry.ID, maxTaskBytes), Text: clip.Ends(entry.Text, maxTaskBytes)})
		}
	case agent.TaskClosed:
		e.Tasks = slices.DeleteFunc(e.Tasks, func(task memory.Task) bool { return task.ID == entry.ID })
	}
}

// withNote makes room by dropping the shortest note, as findings are longer than
// announcements of the next step.
func withNote(notes []string, note string) []string {
	if note == "" {
		return notes
	}
	if len(notes) == maxNotes {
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
	if len(errors) == maxErrors {
		errors = slices.Delete(errors, 1, 2)
	}
	return append(errors, line)
}

// relative returns a file's path within the project, and nothing for one outside it.
func relative(file string, roots []string) string {
	for _, spelling := range []func(string) string{absolute, func(f string) string { return project.Canonical(absolute(f)) }} {
		for _, root := range roots {
			inside, err := filepath.Rel(root, spelling(file))
			if err != nil || !filepath.IsLocal(inside) || len(inside) > maxPathBytes {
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
	if len(prompt) <= maxPasteBytes {
		return prompt
	}
	if AsksToRemember(prompt) {
		return clip.Ends(prompt, memory.MaxMemoryBytes+maxPasteBytes)
	}
	const closing = "</pasted_content"
	parts := strings.Split(prompt, closing)
	for i, part := range parts[:len(parts)-1] {
		if start := strings.Index(part, "<pasted_content"); start >= 0 {
			parts[i] = part[:start] + clip.Ends(part[start:], maxPasteBytes)
		}
	}
	return clip.Ends(strings.Join(parts, closing), maxPromptBytes)
}
