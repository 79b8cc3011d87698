package inject

import (
	"cmp"

	"jiyi/core/internal/instructions"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// excluded returns, by id, why some of the candidates are not given however well they fit.
func (in *Injector) excluded(r request, candidates []memory.Candidate, heldBack map[string]string) (map[string]memory.Verdict, error) {
	verdicts, loaded := map[string]memory.Verdict{}, in.instructionsOf(r)
	var unpinned []string
	for _, c := range candidates {
		hasEnough := r.window.Holds(c.Memory) || r.Trigger.StartsContext() && r.window.holdsPartOf(c.ID)
		switch {
		case heldBack[c.ID] != "":
			verdicts[c.ID] = memory.HeldBack
		case hasEnough || loaded.States(c.Memory):
			verdicts[c.ID] = memory.Known
		}
		if !c.Pinned || !r.Trigger.StartsContext() {
			unpinned = append(unpinned, c.ID)
		}
	}
	ratings, err := in.store.FeedbackOn(unpinned)
	for _, f := range ratings {
		if appliesTo(f, r.InjectRequest) {
			verdicts[f.Memory] = memory.MarkedDown
		}
	}
	return verdicts, err
}

// instructionsOf returns what the agent loads by itself, from files such as CLAUDE.md.
func (in *Injector) instructionsOf(r request) *instructions.Text {
	folder := cmp.Or(r.Folder, project.PresentFolder(r.project))
	if folder == "" {
		return nil
	}
	return in.instructions.At(r.Agent, folder, func() string {
		match, _ := in.projects.Locate(folder) // a folder outside any project is its own root
		return cmp.Or(match.Root, folder)
	})
}

// appliesTo reports whether a rating keeps its memory from a request. One about a
// prompt holds for prompts that share half their terms with it, or for all if it was not logged.
func appliesTo(f store.Feedback, req memory.InjectRequest) bool {
	const minShare, maxBytes = 0.5, 2000
	switch {
	case f.Rating == memory.Wrong:
		return true
	case f.Briefing || req.Trigger.StartsContext():
		return f.Briefing && req.Trigger.StartsContext()
	case f.Prompt == "":
		return true
	}
	then, now := phrase.TermsOf(clip.Ends(f.Prompt, maxBytes)), phrase.TermsOf(clip.Ends(eventText(req), maxBytes))
	return (then.Within(now)+now.Within(then))/2 >= minShare
}
