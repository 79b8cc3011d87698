package tidy

import (
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// maxKeywords is how many keywords a memory may reach by inheriting them.
const maxKeywords = 24

// subjectOf returns the words by which a finding's memory is found and its
// successor is not: "cache", if "we use Memcached as the cache" gives way to
// "replaced Memcached with Redis".
func subjectOf(f finding) []string {
	return slices.Concat(statementOf(f.memory).Subject(statementOf(f.other)), keywordsOutsideText(f.memory))
}

// keywordsOutsideText returns the keywords that a memory's text does not have,
// which include those that it has inherited.
func keywordsOutsideText(m memory.Memory) []string {
	return slices.DeleteFunc(slices.Clone(m.Keywords), statementOf(m).Mentions)
}

// KeepInheritedKeywords returns the keywords for a rewording of a memory: its own,
// and those of the earlier wording that could not be told from the text.
func KeepInheritedKeywords(rewording, earlier memory.Memory) []string {
	return withKeywords(rewording, keywordsOutsideText(earlier)).Keywords
}

// withKeywords adds the keywords that a memory lacks, as far as it has room.
func withKeywords(m memory.Memory, more []string) memory.Memory {
	for _, keyword := range more {
		known := slices.ContainsFunc(m.Keywords, func(k string) bool { return strings.EqualFold(k, keyword) })
		grown := m
		grown.Keywords = append(slices.Clone(m.Keywords), keyword)
		if !known && len(grown.Keywords) <= maxKeywords && grown.Validate() == nil {
			m = grown
		}
	}
	return m
}

// inheritSubject adds the subject of a finding's memory to the keywords of its
// successor, and returns the successor.
func inheritSubject(tx *store.Store, f finding) (memory.Memory, error) {
	successor := withKeywords(f.other, subjectOf(f))
	if len(successor.Keywords) == len(f.other.Keywords) {
		return f.other, nil
	}
	return tx.SaveMemory(successor, memory.ByTidy)
}

// removeInheritedSubject undoes inheritSubject. It leaves the keywords that the
// successor has from anyone else.
func removeInheritedSubject(tx *store.Store, f finding) error {
	versions, err := tx.Versions(f.other.ID) // the latest first
	if err != nil {
		return err
	}
	var inherited []string
	for i := range len(versions) - 1 {
		if versions[i].By == memory.ByTidy {
			inherited = append(inherited, without(versions[i].Memory.Keywords, versions[i+1].Memory.Keywords)...)
		}
	}
	successor := f.other
	own := without(successor.Keywords, inherited)
	successor.Keywords = without(successor.Keywords, without(subjectOf(f), own))
	_, err = tx.SaveMemory(successor, memory.ByTidy)
	return err
}
