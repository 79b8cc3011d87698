package importer

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
	"jiyi/internal/sanitize"
)

// exportedLine includes the memory's project, so that any subset of the lines can be
// imported into an empty store.
type exportedLine struct {
	memory.Memory
	Changed       time.Time      `json:"changed,omitzero"` // of its latest version
	ProjectRecord memory.Project `json:"project_record"`
}

// WriteLines writes the projects' memories, in every state, as JSON Lines.
func WriteLines(w io.Writer, s *store.Store, projects []memory.Project) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, p := range projects {
		changed, err := s.LastChanges(p.ID)
		if err != nil {
			return err
		}
		for m, err := range s.EachMemory(p.ID) {
			if err != nil {
				return err
			}
			if err := encoder.Encode(exportedLine{m, changed[m.ID], p}); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// WriteMarkdown writes the projects' active and archived memories for people to read.
func WriteMarkdown(w io.Writer, s *store.Store, projects []memory.Project, lang i18n.Lang) error {
	out := bufio.NewWriter(w) // Flush returns the first write error
	for _, p := range projects {
		heading := "# " + escapeMarkdown(p.Name) + "\n\n"
		for _, folder := range p.Folders {
			heading += escapeMarkdown(folder) + "\n\n"
		}
		for m, err := range s.EachMemory(p.ID) {
			if err != nil {
				return err
			}
			if m.State == memory.Active || m.State == memory.Archived {
				fmt.Fprint(out, heading, section(m, lang))
				heading = ""
			}
		}
	}
	return out.Flush()
}

func section(m memory.Memory, lang i18n.Lang) string {
	details := []string{m.Kind.Label(lang), m.Updated.Local().Format(time.DateOnly), "`" + memory.ShortID(m.ID) + "`"}
	if m.Pinned {
		details = append(details, "★")
	}
	if m.State != memory.Active {
		details = append(details, m.State.Label(lang))
	}
	for _, list := range [][]string{m.Keywords, m.Files} {
		if len(list) > 0 {
			details = append(details, escapeMarkdown(strings.Join(list, ", ")))
		}
	}
	// Use a block quote, so that a heading or an unclosed code fence cannot affect what follows.
	body := "> " + strings.ReplaceAll(strings.TrimSpace(sanitize.Text(m.Body)), "\n", "\n> ")
	return fmt.Sprintf("## %s\n\n%s\n\n%s\n\n", escapeMarkdown(m.Title), strings.Join(details, " · "), escapeOutsideCode(body))
}
