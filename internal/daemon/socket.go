package daemon

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"

	"jiyi/internal/config"
)

// ListenSocket opens a Unix socket in the data folder. That fails where the folder's path is too
// long for a socket or its file system has none, and clients then use the port.
func (c *Claim) ListenSocket() (net.Listener, error) {
	path := c.home.Path(socketFile)
	_ = os.Remove(path) // the last server's, if there is one
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // in a folder that was replaced, the path is another server's
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// Socket returns a client that reaches the server through its socket, and the address to put in requests.
// Only the data folder's owner can listen there, so a request needs no hello before it, as one to the port does.
// It reports false if no server has published an address, or Connect would replace the one that has.
func Socket(home config.Home) (*http.Client, Address, bool) {
	address, err := readAddress(home)
	if err != nil || address.PID == 0 || shouldReplace(address.Build) {
		return nil, Address{}, false
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", home.Path(socketFile))
	}
	transport := &http.Transport{DialContext: dial, DisableKeepAlives: true}
	return &http.Client{Transport: transport, CheckRedirect: HTTP.CheckRedirect}, address, true
}
