package capture

import (
	"strings"

	"jiyi/core/memory"
)

// copiedExchange is a stored exchange that a transcript holds a copy of, as a
// fork's does. The fork may go on with it, when its prompt was still open.
type copiedExchange struct {
	stored memory.Exchange
	read   memory.Exchange // as far as this transcript has been read
}

// resumeCopy goes on with the copy that an earlier read ended in, unless that has been erased.
func (a *assembler) resumeCopy() error {
	if a.checkpoint.Copy == "" {
		return nil
	}
	stored, err := a.tx.Exchange(a.checkpoint.Copy)
	if memory.CodeOf(err) == memory.NotFound {
		return nil
	}
	if err != nil {
		return err
	}
	read, err := a.tx.Exchange(a.checkpoint.Copy) // a second time, for lists of its own
	a.copied = &copiedExchange{stored: stored, read: read}
	return err
}

// closeCopy makes the copy this session's exchange if it goes further than the stored one.
func (a *assembler) closeCopy() {
	c := a.copied
	a.copied, a.checkpoint.Copy = nil, ""
	if c == nil {
		return
	}
	before, now := assistantText(c.stored), assistantText(c.read)
	unanswered := c.stored.Answer == ""
	switch {
	case now == before && len(c.read.Files) <= len(c.stored.Files):
		a.checkpoint.Copy = c.stored.ID
	case strings.HasPrefix(now, before), unanswered && c.read.Answer != "":
		a.remove(c.read.ID)
		c.read.Project, c.read.Session = a.session.Project, a.session.ID
		a.exchanges = append(a.exchanges, c.read)
		a.checkpoint.Last, a.checkpoint.InLast = c.read.ID, true
	}
}

func assistantText(e memory.Exchange) string {
	return strings.TrimSpace(strings.Join(e.Notes, "\n\n") + "\n\n" + e.Answer)
}
