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
	salt   [16]byte
	prints []fingerprint // oldest first
}

// fingerprint recognises a value without holding it.
type fingerprint struct {
	Bucket uint16 // of the value's first bytes: says where hashing is worth while
	Length uint16
	Hash   [8]byte
}

const (
	shortestKept = 4
	longestKept  = 1024
	mostKept     = 1024
	bucketBits   = 12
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
	s.prints = make([]fingerprint, len(data)/binary.Size(fingerprint{}))
	_, _ = binary.Decode(data, binary.BigEndian, s.prints) // prints is sized to fit
	return s
}

// State returns what the session has learnt, which is empty until something is
// redacted. It holds salted hashes: no value can be read from it, but a right
// guess can be confirmed, so keep it out of exports and API replies.
func (s *Session) State() string {
	if len(s.prints) == 0 {
		return ""
	}
	data, _ := binary.Append(slices.Clone(s.salt[:]), binary.BigEndian, s.prints) // fixed-size fields cannot fail
	return base64.StdEncoding.EncodeToString(data)
}

// Text returns text without its credentials, its <private> spans, and the
// values that the session has removed before.
func (s *Session) Text(text string) string {
	private := privateSpans(text)
	for _, p := range private {
		s.learnPrivate(privateTag().ReplaceAllString(p.in(text), " "))
	}
	text = replace(text, private, PrivateMark)

	// Removing one credential can bring another within reach of its cue.
	const rounds = 8
	for range rounds {
		found := s.learn(text)
		redacted := replace(text, append(found, s.recurring(text)...), SecretMark)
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
	cutFromBody := m.Title == memory.TitleOf(m.Body)
	fields := []*string{&m.Body, &m.Title, &m.Quote}
	for _, list := range [][]string{m.Keywords, m.Files} {
		for i := range list {
			fields = append(fields, &list[i])
		}
	}
	for _, field := range fields {
		*field = s.Text(*field)
	}
	for _, field := range fields { // for a value that only a later field gave away
		*field = replace(*field, s.recurring(*field), SecretMark)
	}
	if cutFromBody { // the cut may have left part of a credential, which no pattern knows
		m.Title = memory.TitleOf(m.Body)
	}
	return m
}

func (s *Session) learn(text string) []span {
	found := credentials(text)
	for _, secret := range found {
		s.keep(secret.in(text))
	}
	return found
}

// learnPrivate keeps a span's text, and those of its words that could be a
// number or a key.
func (s *Session) learnPrivate(text string) {
	s.keep(strings.TrimSpace(text))
	s.learn(text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || isWide(r) }) {
		if word = strings.Trim(word, `.,;:()"'`+"`"); len(word) >= 6 && hasDigit(word) && !isTerm(word) {
			s.keep(word)
		}
	}
}

// everyday holds default passwords. Removing them everywhere would hide nothing
// and take the sense out of "use postgres".
const everyday = SecretMark + PrivateMark + " postgres postgresql mysql redis mongodb rabbitmq minioadmin root admin guest user" +
	" password passwd secret token changeme example default testing development localhost "

func (s *Session) keep(value string) {
	if len(value) < shortestKept || len(value) > longestKept || strings.Contains(everyday, value) || strings.Contains(value, SecretMark) {
		return
	}
	if len(s.prints) == 0 {
		rand.Read(s.salt[:])
	}
	if p := (fingerprint{s.bucket(value), uint16(len(value)), s.hash(value)}); !slices.Contains(s.prints, p) {
		s.prints = append(s.prints[max(0, len(s.prints)+1-mostKept):], p)
	}
}

// recurring finds the values that the session has kept.
func (s *Session) recurring(text string) []span {
	if len(s.prints) == 0 {
		return nil
	}
	buckets := map[uint16][]fingerprint{}
	for _, p := range s.prints {
		buckets[p.Bucket] = append(buckets[p.Bucket], p)
	}
	var found []span
	for at := 0; at+shortestKept <= len(text); at++ {
		for _, p := range buckets[s.bucket(text[at:])] {
			candidate := span{at, at + int(p.Length)}
			if candidate.end <= len(text) && !isInsideWord(text, candidate) && s.hash(candidate.in(text)) == p.Hash {
				found = append(found, candidate)
			}
		}
	}
	return found
}

// isInsideWord spares a commit hash that happens to contain a short password.
func isInsideWord(text string, s span) bool {
	const unmistakable = 8
	joins := func(at int) bool { return at > 0 && at < len(text) && isAlnum(text[at-1]) && isAlnum(text[at]) }
	return s.end-s.start < unmistakable && (joins(s.start) || joins(s.end))
}

func (s *Session) bucket(value string) uint16 {
	first := binary.LittleEndian.Uint32([]byte(value[:shortestKept]))
	return uint16(first * (binary.LittleEndian.Uint32(s.salt[:]) | 1) >> (32 - bucketBits))
}

func (s *Session) hash(value string) [8]byte {
	sum := sha256.Sum256(append(s.salt[:], value...))
	return [8]byte(sum[:])
}
