package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// entry is one memory as a source gives it. Fields that it does not give are zero.
type entry struct {
	memory.Memory
	pinned, reviewed *bool
	changed          time.Time // when an exported memory last changed in any way, its state and pin included
	bodyWasImported  bool      // the source has not changed the body since the last import

	position    position
	destination *destination
	idFrom      idSource
}

// position is where an entry is in its source, for the report.
type position struct {
	line int
	name string
}

// idSource says where an entry's id comes from.
type idSource int

const (
	byOwnID   idSource = iota // it was exported with one, or its source has keys
	byRef                     // from its project and its ref
	byContent                 // from its project and its content
)

// validateAndRedact returns an error for an entry that cannot be stored.
func (e *entry) validateAndRedact() error {
	if err := e.validate(); err != nil {
		return err
	}
	e.Memory = redact.Memory(e.Memory)
	e.Title = strings.Join(strings.Fields(e.Title), " ")
	if ref := redactName(e.Ref); ref != e.Ref {
		e.Ref = ref + derivedID(e.Ref) // so that different refs stay different
	}
	for _, name := range []*string{&e.Author, &e.Session, &e.SupersededBy, &e.ConflictsWith} {
		*name = redactName(*name)
	}
	for i, source := range e.Sources {
		e.Sources[i] = redactName(source)
	}
	return e.validate() // again, since redaction can make the text longer
}

func redactName(name string) string {
	if name == "" {
		return ""
	}
	return redact.Text(name)
}

func (e entry) validate() error {
	m := e.Memory
	m.Kind, m.State = cmp.Or(m.Kind, memory.Note), cmp.Or(m.State, memory.Active)
	if m.Origin != "" && m.Origin.Label(i18n.English) == "" {
		return memory.Errorf(memory.Invalid, "%q is not an origin. Leave the field out.", m.Origin)
	}
	if m.FixStatus != "" && m.FixStatus.Label(i18n.English) == "" {
		return memory.Errorf(memory.Invalid, "%q is not a fix's status. Use open, unverified or confirmed.", m.FixStatus)
	}
	return m.Validate()
}

// assignID gives the entry the id that it will have on every run.
func (im *Importer) assignID(e *entry) {
	e.Project, e.ProjectName = e.destination.ID, e.destination.Name
	switch {
	case e.ID != "":
		e.idFrom = byOwnID
	case e.Ref != "":
		e.idFrom, e.ID = byRef, derivedID(e.Project, "ref", e.Ref)
	default:
		content := digestOf(e.Project, string(e.Kind), e.Title, e.Body, e.Created.UTC().Format(time.RFC3339Nano))
		im.occurrences[content]++
		e.idFrom, e.ID = byContent, derivedID(string(content[:]), strconv.Itoa(int(im.occurrences[content])))
	}
}

// applyTo returns m updated from the entry. The title, body, keywords and files are always
// replaced. Any other field keeps its value if the entry leaves it out.
func (e entry) applyTo(m memory.Memory) memory.Memory {
	m.Title, m.Body = cmp.Or(e.Title, memory.TitleOf(e.Body)), e.Body
	m.Keywords, m.Files = e.Keywords, e.Files
	m.Kind, m.Ref = cmp.Or(e.Kind, m.Kind), cmp.Or(e.Ref, m.Ref)
	m.Quote, m.FixStatus = cmp.Or(e.Quote, m.Quote), cmp.Or(e.FixStatus, m.FixStatus)
	m.SessionCount = max(e.SessionCount, m.SessionCount)
	if e.State != "" {
		m.State, m.SupersededBy = e.State, e.SupersededBy
	}
	if e.pinned != nil {
		m.Pinned = *e.pinned
	}
	if e.reviewed != nil {
		m.Reviewed = *e.reviewed
	}
	m.Created = cmp.Or(e.Created, m.Created)
	return m
}

// isAppliedTo reports whether applying the entry to m would change nothing of importance.
func (e entry) isAppliedTo(m memory.Memory) bool {
	n := e.applyTo(m)
	sameState := n.State == m.State && n.SupersededBy == m.SupersededBy && n.Pinned == m.Pinned
	sameEvidence := n.Quote == m.Quote && n.FixStatus == m.FixStatus
	return sameText(n, m) && sameState && sameEvidence && n.Created.UnixMilli() == m.Created.UnixMilli()
}

func sameText(a, b memory.Memory) bool {
	return a.Kind == b.Kind && a.Title == b.Title && a.Body == b.Body &&
		slices.Equal(a.Keywords, b.Keywords) && slices.Equal(a.Files, b.Files)
}

type digest [12]byte

func digestOf(parts ...string) digest {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return digest(hash.Sum(nil))
}

const idLength = 15

// derivedID returns an id like memory.NewID's that depends on the parts alone.
func derivedID(parts ...string) string {
	sum := digestOf(parts...)
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
}

// isID reports whether jiyi could have made the id.
func isID(id string) bool {
	return len(id) == idLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}
