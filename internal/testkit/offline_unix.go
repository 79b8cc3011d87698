//go:build unix

package testkit

import (
	"fmt"
	"syscall"
	"testing"
)

// DeadURL returns an address on loopback that refuses connections. Its port stays
// bound until the test ends, so that no other server can come to have it.
func DeadURL(tb testing.TB) string {
	tb.Helper()
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		tb.Fatal(err)
	}
	syscall.CloseOnExec(socket)
	tb.Cleanup(func() { syscall.Close(socket) })
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		tb.Fatal(err)
	}
	bound, err := syscall.Getsockname(socket)
	address, ok := bound.(*syscall.SockaddrInet4)
	if !ok {
		tb.Fatal(err)
	}
	return fmt.Sprint("http://127.0.0.1:", address.Port)
}
