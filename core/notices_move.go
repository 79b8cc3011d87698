package core

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// notice is a line that the user is told once. The zero value is none.
type notice struct{ name, line string }

// moveNotice reports a project that was recognised in a new place, or that may
// be this folder's. It never waits for a write, and only briefly for git.
func (c *Core) moveNotice(ctx context.Context, req memory.InjectRequest) string {
	const patience = 700 * time.Millisecond
	found := make(chan notice, 1)
	c.workers.Go(func() { found <- c.findMoveNotice(i18n.Of(ctx), req.Folder) })
	select {
	case n := <-found:
		if n.name == "" || !c.firstTelling(n.name) {
			return ""
		}
		c.workers.Go(func() { c.recordNotice(n.name, req.Folder) })
		return n.line
	case <-time.After(patience): // git's answer is kept for the next session
		return ""
	}
}

func (c *Core) firstTelling(name string) bool {
	if _, toldNow := c.told.LoadOrStore(name, true); toldNow {
		return false
	}
	toldBefore, _ := c.store.Told(name) // better twice than never
	return !toldBefore
}

// recordNotice also makes the move that was announced, so that it can be undone.
func (c *Core) recordNotice(name, folder string) {
	_, err := c.projects.Ensure(folder)
	if err == nil {
		err = c.store.MarkTold(name)
	}
	if err != nil {
		c.log.Error("record a notice", "error", err)
	}
}

func (c *Core) findMoveNotice(lang i18n.Lang, folder string) notice {
	match, err := c.projects.Locate(folder)
	if err != nil {
		return notice{}
	}
	if from := c.recognisedFrom(match); from != "" {
		return notice{"moved " + from + " " + match.Root,
			lang.T("jiyi: %s has moved here from %s, and its memories came along. If that is wrong, run `jiyi move --undo`.", match.Project.Name, from)}
	}
	if n := c.findNestedNotice(lang, match); n.name != "" {
		return n
	}
	// A project that has been in use for a while is not one that just arrived.
	const young = 7 * 24 * time.Hour
	name := "resembles " + match.Root
	if told, _ := c.store.Told(name); told || match.Project.ID != "" && c.store.Now().Sub(match.Project.Created) > young {
		return notice{}
	}
	suggestions, _ := c.projects.Suggest(folder) // a hint is no reason to fail a session
	for _, s := range suggestions {
		memories, _ := c.store.CountMemories(memory.Filter{Project: s.Project.ID, State: memory.Active})
		if memories > 0 && (isStray(s.Project) || match.Project.ID == "" || !s.Project.Created.After(match.Project.Created)) {
			return notice{name, lang.T("jiyi: this folder looks like the project %s (%s), which has %s. To bring them here, run: %s",
				s.Project.Name, s.Reason.Label(lang), lang.N(memories, "%d memory", "%d memories"), linkCommand(s, match.Root))}
		}
	}
	return notice{}
}

// recognisedFrom returns where a project was before jiyi itself found it in its
// present folder. Capture may have made that move already.
func (c *Core) recognisedFrom(match project.Match) string {
	if match.Move.To != "" {
		return match.Move.From[0]
	}
	moves, _ := c.store.Moves() // doctor reports a store that cannot be read
	for _, m := range moves {
		i := slices.IndexFunc(m.Projects, func(p memory.ProjectMove) bool { return p.ID == match.Project.ID })
		switch {
		case i < 0 || m.Undone:
		case m.Automatic:
			return m.Projects[i].Folders[0].From
		default:
			return ""
		}
	}
	return ""
}

func linkCommand(s project.Suggestion, root string) string {
	if s.Missing && len(s.Project.Folders) == 1 {
		return "jiyi move " + shellWord(s.Project.Folders[0]) + " " + shellWord(root)
	}
	return "jiyi move --link " + memory.ShortID(s.Project.ID) + " " + shellWord(root)
}

// shellWord quotes a path, if it needs that to be pasted into a shell.
func shellWord(path string) string {
	if plain, _ := regexp.MatchString(`^[\pL\pN/._-]+$`, path); plain {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
