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

	place place
	home  *home
	keyed keying
}

// place is where in its source an entry stands.
type place struct {
	line int
	name string
}

// keying says where an entry's id comes from.
type keying int

const (
	byOwnID   keying = iota // it was exported with one, or its source has keys
	byRef                   // from its project and its ref
	byContent               // from its project and all that it says
)

// clean checks the entry and redacts it.
func (e *entry) clean() error {
	if err := e.validate(); err != nil {
		return err
	}
	e.Memory = redact.Memory(e.Memory)
	e.Title = strings.Join(strings.Fields(e.Title), " ")
	if ref := redactName(e.Ref); ref != e.Ref {
		e.Ref = ref + derivedID(e.Ref) // two keys stay two
	}
	for _, name := range []*string{&e.Author, &e.Session, &e.SupersededBy, &e.ConflictsWith} {
		*name = redactName(*name)
	}
	for i, source := range e.Sources {
		e.Sources[i] = redactName(source)
	}
	return e.validate() // a mark may be longer than what it hides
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

// identify gives the entry the id that it will have on every run.
func (im *Importer) identify(e *entry) {
	e.Project, e.ProjectName = e.home.ID, e.home.Name
	switch {
	case e.ID != "":
		e.keyed = byOwnID
	case e.Ref != "":
		e.keyed, e.ID = byRef, derivedID(e.Project, "ref", e.Ref)
	default:
		content := digestOf(e.Project, string(e.Kind), e.Title, e.Body, e.Created.UTC().Format(time.RFC3339Nano))
		im.repeats[content]++
		e.keyed, e.ID = byContent, derivedID(string(content[:]), strconv.Itoa(int(im.repeats[content])))
	}
}

// over returns m as the entry would have it. What an entry leaves out of its
// text is cleared; the marks and the evidence that it leaves out stay as they are.
func (e entry) over(m memory.Memory) memory.Memory {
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

// holds reports whether m is already as the entry would have it.
func (e entry) holds(m memory.Memory) bool {
	n := e.over(m)
	return sameText(n, m) && n.State == m.State && n.SupersededBy == m.SupersededBy &&
		n.Quote == m.Quote && n.FixStatus == m.FixStatus &&
		n.Pinned == m.Pinned && n.Created.UnixMilli() == m.Created.UnixMilli()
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
