package importer

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
	"jiyi/internal/clip"
	"jiyi/internal/i18n"
)

// maxListed bounds each list in a report. The counts are not limited.
const maxListed = 100

// report gathers what an import did.
type report struct {
	memory.Imported
	lang      i18n.Lang
	byProject map[string]*memory.ImportedProject // by project id
}

func newReport(lang i18n.Lang) report {
	return report{
		Imported:  memory.Imported{Projects: []memory.ImportedProject{}, Omissions: []memory.Omission{}},
		lang:      lang,
		byProject: map[string]*memory.ImportedProject{},
	}
}

func (r *report) countAdded(to *destination) {
	r.Added++
	r.countIn(to)
}

func (r *report) countUpdated(in *destination) {
	r.Updated++
	r.countIn(in)
}

func (r *report) countIn(d *destination) {
	if r.byProject[d.ID] == nil {
		r.byProject[d.ID] = &memory.ImportedProject{Name: d.Name, Unlinked: d.isUnlinked()}
		if len(d.Folders) > 0 {
			r.byProject[d.ID].Folder = d.Folders[0]
		}
	}
	r.byProject[d.ID].Count++
}

// skip reports something that is left out on purpose.
func (r *report) skip(pos position, reason error) {
	r.Skipped++
	if r.Skipped <= maxListed {
		r.Omissions = append(r.Omissions, memory.Omission{Line: pos.line, Where: pos.name, Reason: r.lang.Error(reason)})
	}
}

// refuse reports something that could not be read. The reason is redacted, since it
// may quote the input.
func (r *report) refuse(pos position, reason error) {
	const maxReasonRunes = 300
	r.Refused++
	if r.Refused <= maxListed {
		text := clip.Runes(redactName(r.lang.Error(reason)), maxReasonRunes)
		r.Omissions = append(r.Omissions, memory.Omission{Line: pos.line, Where: pos.name, Refused: true, Reason: text})
	}
}

func (r *report) ignore(field string) {
	if len(r.IgnoredFields) < maxListed && !slices.Contains(r.IgnoredFields, field) {
		r.IgnoredFields = append(r.IgnoredFields, field)
	}
}

func (r *report) finish() memory.Imported {
	for _, p := range r.byProject {
		r.Projects = append(r.Projects, *p)
	}
	slices.SortFunc(r.Projects, func(a, b memory.ImportedProject) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Folder, b.Folder))
	})
	slices.SortStableFunc(r.Omissions, func(a, b memory.Omission) int { return a.Line - b.Line })
	return r.Imported
}
