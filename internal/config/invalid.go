package config

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// Table is a group of settings, such as [capture].
type Table string

// The tables in which a guess could do harm.
const (
	StorageTable Table = "storage"
	CaptureTable Table = "capture"
	distillTable Table = "distill"
	backupTable  Table = "backup"
)

func tableOf(name string) Table {
	table, _, _ := strings.Cut(name, ".")
	return Table(table)
}

// Check returns the file's error if it leaves one of a table's settings in doubt.
func (f *File) Check(table Table) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.refresh(); f.inDoubt[table] {
		return f.err
	}
	return nil
}

// safeConfig returns the settings, with values that send, store and delete nothing in place
// of those in doubt.
func (f *File) safeConfig() Config {
	c := f.config
	if f.inDoubt[distillTable] { // the provider might be called at another address, or more often
		c.Distill.Provider = Default().Distill.Provider
	}
	if f.inDoubt[CaptureTable] && !f.wasValid {
		c.Capture = Capture{}
	}
	if f.inDoubt[backupTable] && !f.wasValid {
		c.Backup.Auto, c.Backup.Keep = false, maxBackups
	}
	return c
}

// doubtUnread marks every setting that was not read as being in doubt.
func (f *File) doubtUnread(read map[string]bool) {
	for _, key := range Keys() {
		if !read[key.Name] {
			f.inDoubt[tableOf(key.Name)] = true
		}
	}
}

var assignmentOrComment = regexp.MustCompile(`^\s*(?:#|([\w.-]+)\s*=)`)

// withoutBadLines reads on past each syntax error in a comment or a value. Such a value
// becomes a list, which no setting takes. After any other error, the rest stays unread.
func (d document) withoutBadLines() document {
	for last := 0; d.syntaxErr != nil && d.syntaxLine > last; {
		last = d.syntaxLine
		lines := bytes.Split(d.text, []byte("\n"))
		match := assignmentOrComment.FindSubmatch(lines[last-1])
		if match == nil {
			break
		}
		if lines[last-1] = nil; match[1] != nil {
			lines[last-1] = slices.Concat(match[1], []byte(" = []"))
		}
		d = parse(bytes.Join(lines, []byte("\n")))
	}
	return d
}
