package move

import (
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// CommonRule returns the narrowest rule that takes the most strays to their best
// leads, if that is more than one. It never takes along a folder that is still present.
func CommonRule(strays []memory.Stray, present []string) memory.PathRule {
	var rules []memory.PathRule
	votes := map[memory.PathRule]int{}
	for _, stray := range strays {
		if len(stray.Folders) > 0 && len(stray.Leads) > 0 {
			for _, r := range rulesFor(stray.Folders[0], stray.Leads[0].Folder) {
				rules = append(rules, r)
				votes[r]++
			}
		}
	}
	var best memory.PathRule
	for _, r := range rules {
		if votes[r] > max(1, votes[best]) && !anyBelow(present, r.From) {
			best = r
		}
	}
	return best
}

func anyBelow(folders []string, top string) bool {
	prefix, _ := parse(top)
	return slices.ContainsFunc(folders, func(folder string) bool {
		p, _ := parse(folder)
		_, below := p.below(prefix)
		return below
	})
}

// rulesFor returns the rules above a folder that would move it, the narrowest first.
func rulesFor(from, to string) []memory.PathRule {
	var rules []memory.PathRule
	old, _ := parse(from)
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
