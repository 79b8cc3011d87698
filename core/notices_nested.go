package core

import (
	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// findNestedNotice tells of memories that a session is not given, because its project
// has come to enclose another, or is a submodule of another.
func (c *Core) findNestedNotice(lang i18n.Lang, match project.Match) notice {
	enclosed, _ := c.projects.EnclosedBy(match.Root) // a hint is no reason to fail a session
	for _, p := range enclosed {
		name := "enclosed " + p.ID
		if count := c.untoldMemories(lang, name, p); count != "" {
			return notice{name, lang.T("jiyi: the project %s (%s) now lies inside %s, so no session is given its memories. To keep it apart, run `jiyi projects mark` in %s. To merge the two, run: %s",
				p.Name, count, match.Root, project.PresentFolder(p), linkCommand(project.Suggestion{Project: p}, match.Root))}
		}
	}
	outer, _ := c.projects.Superproject(match.Root)
	if outer.Project.ID == "" || outer.Project.ID == match.Project.ID {
		return notice{}
	}
	name := "submodule " + match.Root
	if count := c.untoldMemories(lang, name, outer.Project); count != "" {
		return notice{name, lang.T("jiyi: this submodule is a project apart from %s (%s). To give the two one memory, run: %s",
			outer.Project.Name, count, "jiyi move --link "+shellWord(match.Root)+" "+shellWord(outer.Root))}
	}
	return notice{}
}

// untoldMemories words the number of a project's memories. It returns "" if there are
// none, or if the notice with that name has been given.
func (c *Core) untoldMemories(lang i18n.Lang, name string, p memory.Project) string {
	told, _ := c.store.Told(name) // better twice than never
	memories, _ := c.store.CountMemories(memory.Filter{Project: p.ID, State: memory.Active})
	if told || memories == 0 {
		return ""
	}
	return lang.N(memories, "%d memory", "%d memories")
}
