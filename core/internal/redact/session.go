package redact

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// Session redacts the texts of one conversation, so that a value removed once
// is removed wherever it recurs. The zero value is ready, and is not safe for
// concurrent use.
type Session struct {
	salt         [16]byte
	fingerprints []fingerprint // oldest first
}

// fingerprint recognises a value without holding it.
type fingerprint struct {
	Bucket uint16 // a short hash of the first bytes, which rules out most positions cheaply
	Length uint16
	Hash   [8]byte
}

const (
	minValueBytes   = 4
	maxValueBytes   = 1024
	maxFingerprints = 1024
	bucketBits      = 12
)

// Resume continues a session from its State. An empty or damaged state starts
// a new one.
func Resume(state string) *Session {
	s := new(Session)
	data, err := base64.StdEncoding.DecodeString(state)
	if err != nil || len(data) < len(s.salt) {
		return s
	}
	data = data[copy(s.salt[:], data):]
	s.fingerprints = make([]fingerprint, len(data)/binary.Size(fingerprint{}))
	_, _ = binary.Decode(data, binary.BigEndian, s.fingerprints) // the slice is sized to fit
	return s
}

// State encodes the values that the session remembers, and is empty until something is
// redacted. It holds salted hashes: no value can be read from it, but a right guess
// can be confirmed, so keep it out of exports and API replies.
func (s *Session) State() string {
	if len(s.fingerprints) == 0 {
		return ""
	}
	data, _ := binary.Append(slices.Clone(s.salt[:]), binary.BigEndian, s.fingerprints) // fixed-size fields cannot fail
	return base64.StdEncoding.EncodeToString(data)
}

// Text returns text without its credentials, its <private> spans, and the
// values that the session has removed before.
func (s *Session) Text(text string) string {
	private := findPrivateSpans(text)
	for _, p := range private {
		s.rememberPrivate(privateTag().ReplaceAllString(p.in(text), " "))
	}
	text = replace(text, private, PrivateMark)

	// Removing a credential shortens the text, which can bring another one near enough to its cue.
	const maxRounds = 8
	for range maxRounds {
		found := s.findAndRemember(text)
		redacted := replace(text, append(found, s.findRemembered(text)...), SecretMark)
		if redacted == text {
			break
		}
		text = redacted
	}
	return text
}

// Memory returns m with its title, body, keywords and files redacted.
func (s *Session) Memory(m memory.Memory) memory.Memory {
	m.Keywords, m.Files = slices.Clone(m.Keywords), slices.Clone(m.Files)
	titleIsFromBody := m.Title == memory.TitleOf(m.Body)
	s.redactFields(append([]*string{&m.Body, &m.Title, &m.Quote}, itemsOf(m.Keywords, m.Files)...))
	if titleIsFromBody { // the title may end in part of a credential, which no pattern matches
		m.Title = memory.TitleOf(m.Body)
	}
	return m
}

// redactFields redacts the texts of one record in place.
func (s *Session) redactFields(fields []*string) {
	for _, field := range fields {
		*field = s.Text(*field)
	}
	for _, field := range fields { // again, for a value that was first recognised in a later field
		*field = replace(*field, s.findRemembered(*field), SecretMark)
	}
}

func (s *Session) findAndRemember(text string) []span {
	found := findCredentials(text)
	for _, secret := range found {
		s.remember(secret.in(text))
	}
	return found
}

// rememberPrivate remembers a private span's text, and those of its words that could
// be a number or a key.
func (s *Session) rememberPrivate(text string) {
	s.remember(strings.TrimSpace(text))
	s.findAndRemember(text)
	isSeparator := func(r rune) bool { return r <= ' ' || isNonASCII(r) }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		word = strings.Trim(word, `.,;:()"'`+"`")
		if len(word) >= 6 && hasDigit(word) && !isTechnicalTerm(word) {
			s.remember(word)
		}
	}
}

// commonValues are never remembered. They are mostly default passwords: removing those
// everywhere would hide nothing, and would garble text such as "use postgres".
const commonValues = SecretMark + PrivateMark + " postgres postgresql mysql redis mongodb rabbitmq minioadmin root admin guest user" +
	" password passwd secret token changeme example default testing development localhost "

func (s *Session) remember(value string) {
	if len(value) < minValueBytes || len(value) > maxValueBytes {
		return
	}
	if strings.Contains(commonValues, value) || strings.Contains(value, SecretMark) {
		return
	}
	if len(s.fingerprints) == 0 {
		rand.Read(s.salt[:])
	}
	p := fingerprint{s.bucket(value), uint16(len(value)), s.hash(value)}
	if !slices.Contains(s.fingerprints, p) {
		excess := max(0, len(s.fingerprints)+1-maxFingerprints)
		s.fingerprints = append(s.fingerprints[excess:], p)
	}
}

// findRemembered finds the values that the session has removed before.
func (s *Session) findRemembered(text string) []span {
	if len(s.fingerprints) == 0 {
		return nil
	}
	buckets := map[uint16][]fingerprint{}
	for _, p := range s.fingerprints {
		buckets[p.Bucket] = append(buckets[p.Bucket], p)
	}
	var found []span
	for pos := 0; pos+minValueBytes <= len(text); pos++ {
		for _, p := range buckets[s.bucket(text[pos:])] {
			candidate := span{pos, pos + int(p.Length)}
			if candidate.end > len(text) || isInsideWord(text, candidate) {
				continue
			}
			if s.hash(candidate.in(text)) == p.Hash {
				found = append(found, candidate)
			}
		}
	}
	return found
}

// isInsideWord reports whether a short span is only part of a longer word, such as
// a commit hash that happens to contain a short password.
func isInsideWord(text string, s span) bool {
	const minUnambiguousLength = 8
	joins := func(pos int) bool { return pos > 0 && pos < len(text) && isAlnum(text[pos-1]) && isAlnum(text[pos]) }
	return s.end-s.start < minUnambiguousLength && (joins(s.start) || joins(s.end))
}

// bucket is a salted multiply-shift hash of a value's first bytes.
func (s *Session) bucket(value string) uint16 {
	first := binary.LittleEndian.Uint32([]byte(value[:minValueBytes]))
	return uint16(first * (binary.LittleEndian.Uint32(s.salt[:]) | 1) >> (32 - bucketBits))
}

func (s *Session) hash(value string) [8]byte {
	sum := sha256.Sum256(append(s.salt[:], value...))
	return [8]byte(sum[:])
}
