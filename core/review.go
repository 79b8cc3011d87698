package core

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"jiyi/core/memory"
)

// Inbox returns what the user has yet to review in a project, or in all for
// "". Of the new memories it holds the latest.
func (c *Core) Inbox(project string) (in memory.Inbox, err error) {
	const shown = 50
	if in, err = c.pendingDecisions(project); err != nil {
		return in, err
	}
	waiting, err := c.unreviewed(project, in, shown)
	if err != nil {
		return in, err
	}
	in.Arrivals, err = c.bySession(waiting)
	return in, err
}

// KeepUnreviewed marks all of Inbox's new memories as reviewed, shown or not, and
// returns what UndoCuration needs to undo that.
func (c *Core) KeepUnreviewed(project string) ([]memory.CurationState, error) {
	in, err := c.pendingDecisions(project)
	if err != nil {
		return nil, err
	}
	waiting, err := c.unreviewed(project, in, 0)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(waiting))
	for i, m := range waiting {
		ids[i] = m.ID
	}
	_, err = c.UpdateMemories(ids, memory.Update{Reviewed: new(true)})
	return curationStates(waiting), err
}

// unreviewed returns the latest unreviewed memories that no conflict or proposal is about.
func (c *Core) unreviewed(project string, questions memory.Inbox, limit int) ([]memory.Memory, error) {
	filter, inQuestion := unreviewedIn(project), questions.DisputedIDs()
	if limit > 0 {
		filter.Limit = limit + len(inQuestion)
	}
	waiting, err := c.Memories(filter)
	return slices.DeleteFunc(waiting, func(m memory.Memory) bool { return inQuestion[m.ID] }), err
}

// CountInbox counts all that waits in Inbox, shown or not.
func (c *Core) CountInbox(project string) (int, error) {
	in, err := c.pendingDecisions(project)
	if err != nil {
		return 0, err
	}
	unreviewed, err := c.CountMemories(unreviewedIn(project))
	return len(in.Disagreements) + len(in.Proposals) + unreviewed - len(in.DisputedIDs()), err
}

func unreviewedIn(project string) memory.Filter {
	return memory.Filter{Project: project, State: memory.Active, Unreviewed: true}
}

// pendingDecisions returns an inbox with its conflicts and proposals only.
func (c *Core) pendingDecisions(project string) (in memory.Inbox, err error) {
	if in.Disagreements, err = c.SyncConflicts(project); err != nil {
		return in, err
	}
	in.Proposals, err = c.Proposals(project)
	return in, err
}

func (c *Core) bySession(memories []memory.Memory) (groups []memory.ReviewGroup, err error) {
	for _, m := range memories {
		i := slices.IndexFunc(groups, func(g memory.ReviewGroup) bool {
			return g.Memories[0].Session == m.Session && g.Memories[0].Project == m.Project
		})
		if i < 0 {
			session, err := c.store.Session(m.Session)
			if err != nil && memory.CodeOf(err) != memory.NotFound {
				return nil, err
			}
			i, groups = len(groups), append(groups, memory.ReviewGroup{Session: session})
		}
		groups[i].Memories = append(groups[i].Memories, m)
	}
	return groups, nil
}

// TidyAll is Tidy for one project or, for "", for each. It returns their runs added up.
func (c *Core) TidyAll(ctx context.Context, project string) (total memory.TidyRun, err error) {
	if project != "" {
		return c.Tidy(ctx, project)
	}
	projects, err := c.scope("")
	if err != nil {
		return total, err
	}
	for _, p := range projects {
		run, failed := c.Tidy(ctx, p.ID)
		total.Changes = append(total.Changes, run.Changes...)
		total.Proposed += run.Proposed
		total.Problem = cmp.Or(total.Problem, run.Problem)
		err = errors.Join(err, failed) // the projects are independent, so the rest go on
	}
	return total, err
}
