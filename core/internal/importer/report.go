package importer

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// mostListed bounds each list in a report. The counts are whole.
const mostListed = 100

// report gathers what an import did.
type report struct {
	memory.Imported
	lang   i18n.Lang
	shares map[string]*memory.ImportedProject // by project id
}

func newReport(lang i18n.Lang) report {
	return report{
		Imported: memory.Imported{Projects: []memory.ImportedProject{}, Omissions: []memory.Omission{}},
		lang:     lang,
		shares:   map[string]*memory.ImportedProject{},
	}
}

func (r *report) added(to *home) {
	r.Added++
	r.credit(to)
}

func (r *report) updated(in *home) {
	r.Updated++
	r.credit(in)
}

func (r *report) credit(h *home) {
	if r.shares[h.ID] == nil {
		r.shares[h.ID] = &memory.ImportedProject{Name: h.Name, Unlinked: h.unlinked()}
		if len(h.Folders) > 0 {
			r.shares[h.ID].Folder = h.Folders[0]
		}
	}
	r.shares[h.ID].Count++
}

// skip notes something that is left out on purpose.
func (r *report) skip(at place, reason error) {
	if r.Skipped++; r.Skipped <= mostListed {
		r.Omissions = append(r.Omissions, memory.Omission{Line: at.line, Where: at.name, Reason: r.lang.Error(reason)})
	}
}

// refuse notes something that could not be read. Its reason may quote it.
func (r *report) refuse(at place, reason error) {
	const longest = 300
	if r.Refused++; r.Refused <= mostListed {
		text := []rune(redactName(r.lang.Error(reason)))
		r.Omissions = append(r.Omissions, memory.Omission{Line: at.line, Where: at.name, Refused: true, Reason: string(text[:min(longest, len(text))])})
	}
}

func (r *report) ignore(field string) {
	if len(r.IgnoredFields) < mostListed && !slices.Contains(r.IgnoredFields, field) {
		r.IgnoredFields = append(r.IgnoredFields, field)
	}
}

func (r *report) finish() memory.Imported {
	for _, share := range r.shares {
		r.Projects = append(r.Projects, *share)
	}
	slices.SortFunc(r.Projects, func(a, b memory.ImportedProject) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Folder, b.Folder))
	})
	slices.SortStableFunc(r.Omissions, func(a, b memory.Omission) int { return a.Line - b.Line })
	return r.Imported
}
