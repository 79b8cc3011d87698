package daemon

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"os"
	"time"

	"github.com/gofrs/flock"

	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/config"
)

// defaultPort is the first port that a data folder's server tries.
const defaultPort = 37717

// Claim is the sole right to open a data folder's store.
type Claim struct {
	home    config.Home
	lock    *flock.Flock
	address Address
}

// Acquire claims the data folder. It is a Conflict if a server has it.
func Acquire(ctx context.Context, home config.Home) (*Claim, error) {
	if err := home.Create(); err != nil {
		return nil, err
	}
	c := &Claim{home: home, lock: newLock(home, serverLock)}
	if ours, err := tryLock(ctx, c.lock); err != nil {
		return nil, err
	} else if !ours {
		return nil, memory.Errorf(memory.Conflict, "A server is already running for %s. `jiyi stop` stops it.", home)
	}
	last, _ := readAddress(home) // without one, the port is the default
	c.address = Address{Port: last.Port}
	if err := c.publish(); err != nil {
		return nil, errors.Join(err, c.Release())
	}
	return c, nil
}

// tryLock takes a lock that clients may be glancing at, but no one holds.
func tryLock(ctx context.Context, lock *flock.Flock) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, 250*time.Millisecond)
	defer cancel()
	ours, err := lock.TryLockContext(ctx, time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return false, nil
	}
	return ours, err
}

// Listen opens a loopback port, the last one if it is free, and tells clients of it.
func (c *Claim) Listen() (net.Listener, Address, error) {
	token, err := c.token()
	if err != nil {
		return nil, Address{}, err
	}
	listener, err := net.Listen("tcp", loopback(cmp.Or(c.address.Port, defaultPort)))
	if err != nil {
		if listener, err = net.Listen("tcp", loopback(0)); err != nil {
			return nil, Address{}, err
		}
	}
	c.address = Address{Port: listener.Addr().(*net.TCPAddr).Port, PID: os.Getpid(), Build: thisBuild(), Token: token}
	if err := c.publish(); err != nil {
		return nil, Address{}, errors.Join(err, listener.Close())
	}
	return listener, c.address, nil
}

// token returns the data folder's token, making one the first time.
func (c *Claim) token() (string, error) {
	if token, _ := readToken(c.home); token != "" {
		return token, nil
	}
	token := rand.Text()
	return token, atomicfile.Write(c.home.Path(tokenFile), []byte(token+"\n"), 0o600)
}

func (c *Claim) publish() error {
	data, err := json.Marshal(c.address)
	if err != nil {
		return err
	}
	return atomicfile.Write(c.home.Path(addressFile), data, 0o600)
}

// Maintain runs work during which this process is neither killed nor replaced.
func (c *Claim) Maintain(work func() error) error {
	lock := newLock(c.home, maintenanceLock)
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return work()
}

// Lost reports whether clients can no longer find this server, because the data
// folder or its files were deleted or replaced.
func (c *Claim) Lost() bool {
	ours, err := c.lock.Stat()
	if err != nil {
		return true
	}
	onDisk, err := os.Stat(c.lock.Path())
	if err != nil || !os.SameFile(ours, onDisk) {
		return true
	}
	published, err := readAddress(c.home)
	return errors.Is(err, os.ErrNotExist) || err == nil && published.Token != c.address.Token
}

// Release gives the data folder up.
func (c *Claim) Release() error { return c.lock.Close() }
