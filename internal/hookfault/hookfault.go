// Package hookfault records the last error in a hook. A hook must not print errors,
// and the server may be down, so the error goes to a file that `jiyi doctor` reads.
package hookfault

import (
	"encoding/json"
	"os"
	"time"

	"jiyi/internal/config"
)

const fileName = "hook-fault.json"

// Fault is one failed run of a hook.
type Fault struct {
	Time  time.Time `json:"time"`
	Event string    `json:"event,omitempty"`
	Error string    `json:"error"`
}

// Record replaces the last fault. It skips fsync, since the hook may be at its deadline.
func Record(home config.Home, event string, cause error) error {
	data, err := json.Marshal(Fault{Time: time.Now(), Event: event, Error: cause.Error()})
	if err != nil {
		return err
	}
	if err := home.Create(); err != nil {
		return err
	}
	return os.WriteFile(home.Path(fileName), data, 0o600)
}

// Last returns the last fault, if there was one.
func Last(home config.Home) (fault Fault, ok bool) {
	data, err := os.ReadFile(home.Path(fileName))
	if err != nil {
		return Fault{}, false
	}
	err = json.Unmarshal(data, &fault)
	return fault, err == nil
}
