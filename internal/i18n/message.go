package i18n

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Message is an error that is worded before its reader's language is known.
type Message struct {
	english error
	format  string
	args    []any
}

// Messagef is fmt.Errorf for a message that will be translated.
func Messagef(format string, args ...any) Message {
	return Message{english: fmt.Errorf(format, args...), format: format, args: args}
}

func (m Message) Error() string { return m.english.Error() }

func (m Message) Unwrap() error { return m.english }

func (m Message) in(lang Lang) string {
	args := slices.Clone(m.args)
	for i, arg := range args {
		if cause, ok := arg.(error); ok {
			args[i] = errors.New(lang.Error(cause))
		}
	}
	return fmt.Errorf(lang.lookUp(m.format), args...).Error()
}

// Error returns err's text, with the first Message in its chain translated.
func (l Lang) Error(err error) string {
	if m, ok := errors.AsType[Message](err); ok {
		return strings.Replace(err.Error(), m.Error(), m.in(l), 1)
	}
	return err.Error()
}
