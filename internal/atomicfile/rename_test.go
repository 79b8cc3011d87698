package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFileIsReplacedWhileAReaderHasItOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	synctest.Test(t, func(t *testing.T) {
		reader, err := os.Create(path)
		if err != nil {
			t.Fatal(err)
		}
		defer reader.Close()
		defer time.AfterFunc(100*time.Millisecond, func() { reader.Close() }).Stop()
		err = Write(path, []byte("new"), 0o600)
		if content, _ := os.ReadFile(path); err != nil || string(content) != "new" {
			t.Errorf("the file holds %q: %v", content, err)
		}
	})
}

func TestRetryingEnds(t *testing.T) {
	busy := errors.New("busy")
	for busyFor, want := range map[time.Duration]error{0: nil, 400 * time.Millisecond: nil, time.Second: busy} {
		synctest.Test(t, func(t *testing.T) {
			free := time.Now().Add(busyFor)
			got := retryWhile(func(err error) bool { return errors.Is(err, busy) }, func() error {
				if time.Now().Before(free) {
					return busy
				}
				return nil
			})
			if !errors.Is(got, want) {
				t.Errorf("busy for %v: got %v, want %v", busyFor, got, want)
			}
		})
	}
}
