package move

import (
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// CommonRule returns the path rule that maps the most orphans to their best match, or
// the narrowest of several. It returns the zero rule if none maps at least two, and
// never one that would also move a folder in present.
func CommonRule(orphans []memory.OrphanProject, present []string) memory.PathRule {
	var rules []memory.PathRule
	votes := map[memory.PathRule]int{}
	for _, orphan := range orphans {
		if len(orphan.Folders) == 0 || len(orphan.Leads) == 0 {
			continue
		}
		for _, r := range rulesFor(orphan.Folders[0], orphan.Leads[0].Folder) {
			rules = append(rules, r)
			votes[r]++
		}
	}
	var best memory.PathRule
	for _, r := range rules {
		if votes[r] > max(1, votes[best]) && !anyUnder(present, r.From) {
			best = r
		}
	}
	return best
}

func anyUnder(folders []string, top string) bool {
	prefix, _ := parsePath(top)
	return slices.ContainsFunc(folders, func(folder string) bool {
		p, _ := parsePath(folder)
		_, under := p.trimPrefix(prefix)
		return under
	})
}

// rulesFor returns each rule on a parent folder that maps from to to, the narrowest first.
func rulesFor(from, to string) []memory.PathRule {
	var rules []memory.PathRule
	old, _ := parsePath(from)
	separator := "/"
	if old.windows {
		separator = `\`
	}
	for {
		cut := strings.LastIndex(from, separator)
		if cut <= 0 || !old.sameName(from[cut+1:], filepath.Base(to)) {
			return rules
		}
		from, to = from[:cut], filepath.Dir(to)
		rules = append(rules, memory.PathRule{From: from, To: to})
	}
}
