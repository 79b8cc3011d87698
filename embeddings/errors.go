package embeddings

import (
	"errors"
	"fmt"
)

// The failures of Load that Pull mends. Test for them with errors.Is.
var (
	ErrNotDownloaded = errors.New("the model is not downloaded")
	ErrCorrupt       = errors.New("the model is corrupt")
)

// kindError reads as its message, and is also its kind.
type kindError struct{ kind, message error }

func (e kindError) Error() string   { return e.message.Error() }
func (e kindError) Unwrap() []error { return []error{e.kind, e.message} }

// recovering turns a panic into an error: the libraries that read a user's
// model report much of what they do not support in that way.
func recovering(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return do()
}
