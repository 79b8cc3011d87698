package embeddings

import (
	"errors"
	"fmt"
)

// The errors of Load that Pull can fix. Test for them with errors.Is.
var (
	ErrNotDownloaded = errors.New("the model is not downloaded")
	ErrCorrupt       = errors.New("the model is corrupt")
)

// kindError prints as message, and matches kind in errors.Is.
type kindError struct{ kind, message error }

func (e kindError) Error() string   { return e.message.Error() }
func (e kindError) Unwrap() []error { return []error{e.kind, e.message} }

// catchPanic turns a panic into an error. The libraries that read a user's model
// often panic on features that they do not support.
func catchPanic(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return do()
}
