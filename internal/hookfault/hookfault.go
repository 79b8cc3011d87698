// Package hookfault keeps the last thing that went wrong in a hook. A hook may
// print no error and may have no server to tell, so it leaves a file for doctor.
package hookfault

import (
	"encoding/json"
	"os"
	"time"

	"jiyi/internal/config"
)

const file = "hook-fault.json"

// Fault is one failed firing.
type Fault struct {
	Time  time.Time `json:"time"`
	Event string    `json:"event,omitempty"`
	Error string    `json:"error"`
}

// Record replaces the last fault. It does not sync, since a hook is out of time by now.
func Record(home config.Home, event string, cause error) error {
	data, err := json.Marshal(Fault{Time: time.Now(), Event: event, Error: cause.Error()})
	if err != nil {
		return err
	}
	if err := home.Create(); err != nil {
		return err
	}
	return os.WriteFile(home.Path(file), data, 0o600)
}

// Last returns the last fault, if there was one.
func Last(home config.Home) (fault Fault, ok bool) {
	data, err := os.ReadFile(home.Path(file))
	return fault, err == nil && json.Unmarshal(data, &fault) == nil
}
