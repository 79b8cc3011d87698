package gitsync

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// evidence is what supports a memory's text. It is merged apart from the text,
// because the first release leaves these keys out of any file that it rewrites,
// and that is no edit.
type evidence struct {
	Quote     string           `toml:"quote,omitempty"`
	FixStatus memory.FixStatus `toml:"fix_status,omitempty"`
}

// evidenceDigest is the evidence as a base records it, and is empty for none.
func (e evidence) evidenceDigest() string {
	if e == (evidence{}) {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", e.Quote, e.FixStatus))
	return hex.EncodeToString(sum[:12])
}

// mergeEvidence gives m the evidence that has changed in the remote since the base's
// digest of it, and returns the digest to record. What a file lacks stays as it is.
func (p *projectSync) mergeEvidence(theirs evidence, m memory.Memory, base string) (memory.Memory, string) {
	if digest := theirs.evidenceDigest(); digest == "" || digest == base {
		return m, base
	}
	m.Quote = cmp.Or(redact.Text(theirs.Quote), m.Quote)
	if known := theirs.FixStatus.Label(i18n.English) != ""; known {
		m.FixStatus = theirs.FixStatus
	}
	return m, p.paths.document(m).evidenceDigest()
}
