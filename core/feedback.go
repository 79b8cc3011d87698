package core

import (
	"slices"

	"jiyi/core/memory"
)

// Rate stores a rating of a memory that was injected, or takes ratings back, and
// returns the memory. One that was never injected is rated for briefings.
func (c *Core) Rate(f memory.Feedback) (memory.Memory, error) {
	if !slices.Contains([]memory.Rating{memory.NotUseful, memory.Wrong, memory.Unrated}, f.Rating) {
		return memory.Memory{}, memory.Errorf(memory.Invalid, "%q is not a rating. Use not_useful or wrong.", f.Rating)
	}
	m, err := c.store.MemoryByPrefix(f.Memory)
	if err != nil {
		return m, err
	}
	if f.Memory = m.ID; f.Rating == memory.Unrated {
		return m, c.store.DeleteFeedback(f)
	}
	if f.Briefing {
		f.Injection = ""
		return m, c.store.SaveFeedback(f)
	}
	given, err := c.Injections(memory.InjectionFilter{Memory: m.ID})
	if err != nil {
		return m, err
	}
	i := slices.IndexFunc(given, func(i memory.Injection) bool { return f.Injection == "" || f.Injection == i.ID })
	switch {
	case i >= 0:
		f.Injection, f.Briefing = given[i].ID, given[i].Trigger.StartsContext()
	case f.Injection != "":
		return m, memory.Errorf(memory.NotFound, "The injection %q did not hold this memory.", f.Injection)
	default:
		f.Briefing = true
	}
	return m, c.store.SaveFeedback(f)
}

// RateAsAgent is Rate for the agent of a session in a folder, which may rate only
// the memories of that project and the global ones.
func (c *Core) RateAsAgent(folder, id string, rating memory.Rating) (memory.Memory, error) {
	d, err := c.AgentMemory(folder, "", id)
	if err != nil {
		return memory.Memory{}, err
	}
	if rating == memory.Unrated {
		return memory.Memory{}, memory.Errorf(memory.Invalid, "%q is not a rating. Use not_useful or wrong.", rating)
	}
	return c.Rate(memory.Feedback{Memory: d.ID, Rating: rating})
}

// Ratings returns the ratings of some memories, the oldest first.
func (c *Core) Ratings(memories ...string) ([]memory.Feedback, error) {
	stored, err := c.store.FeedbackOn(memories)
	ratings := make([]memory.Feedback, len(stored))
	for i, f := range stored {
		ratings[i] = f.Feedback
	}
	return ratings, err
}
