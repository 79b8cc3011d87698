package atomicfile

import (
	"os"
	"time"
)

// rename is os.Rename, but waits out another process that has either file open.
// Only Windows refuses a rename for that reason.
func rename(from, to string) error {
	return retryWhile(isInUse, func() error { return os.Rename(from, to) })
}

// retryWhile repeats an action for about half a second, while it fails with a temporary error.
func retryWhile(isTemporary func(error) bool, action func() error) error {
	const maxDelay = 256 * time.Millisecond
	err := action()
	for delay := time.Millisecond; isTemporary(err) && delay <= maxDelay; delay *= 2 {
		time.Sleep(delay)
		err = action()
	}
	return err
}
