package memory

import (
	"errors"

	"jiyi/internal/i18n"
)

// ErrorCode sorts errors by what the caller can do about them.
type ErrorCode string

// The codes of an error.
const (
	NotFound    ErrorCode = "not_found"
	Invalid     ErrorCode = "invalid"
	Conflict    ErrorCode = "conflict"
	Unavailable ErrorCode = "unavailable"
	Internal    ErrorCode = "internal" // every error that is not an *Error
)

// Error is a failure that users can act on. Its message names the cause and
// the remedy, and is translated where it is shown.
type Error struct {
	Code    ErrorCode
	message i18n.Message
}

// Errorf returns an *Error. The format is English, and a key of the catalogs.
func Errorf(code ErrorCode, format string, args ...any) error {
	return &Error{Code: code, message: i18n.Messagef(format, args...)}
}

// Error returns the message in English.
func (e *Error) Error() string { return e.message.Error() }

// Unwrap returns the message, which in turn wraps any cause given with %w.
func (e *Error) Unwrap() error { return e.message }

// CodeOf returns the code of the first *Error in err's chain, Internal if there
// is none, and nothing for nil.
func CodeOf(err error) ErrorCode {
	if err == nil {
		return ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}
