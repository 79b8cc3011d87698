package daemon

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"jiyi/internal/config"
)

// Routes that the process answers itself, whatever the state of its store.
const (
	HelloPath = "/hello"
	StopPath  = "/stop"
)

// probeTimeout is how long a running server may take to say hello.
const probeTimeout = time.Second

var (
	errNotRunning = errors.New("the server is not running")
	errStranger   = errors.New("another program is on the server's port")
)

// HTTP reaches the server: through no proxy, and following no redirect.
var HTTP = &http.Client{
	Transport:     &http.Transport{},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Address is how to reach a server. Its file outlives the server, so that the
// next one can take the same port.
type Address struct {
	Port  int    `json:"port"`
	PID   int    `json:"pid"`
	Build Build  `json:"build"`
	Token string `json:"-"`
}

// URL returns the address of a path on the server.
func (a Address) URL(path string) string { return "http://" + loopback(a.Port) + path }

func loopback(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

// Proof answers a client's challenge. It shows that the server on this port
// knows the token, before the client has sent it anything of worth.
func (a Address) Proof(challenge string) string {
	mac := hmac.New(sha256.New, []byte(a.Token))
	mac.Write([]byte(a.URL(HelloPath) + challenge))
	return hex.EncodeToString(mac.Sum(nil))
}

func readAddress(home config.Home) (Address, error) {
	var a Address
	data, err := os.ReadFile(home.Path(addressFile))
	if err != nil {
		return a, err
	}
	if err := json.Unmarshal(data, &a); err != nil {
		return a, err
	}
	a.Token, err = readToken(home)
	return a, err
}

func readToken(home config.Home) (string, error) {
	token, err := os.ReadFile(home.Path(tokenFile))
	return strings.TrimSpace(string(token)), err
}

// Find returns the address of the running server, once that has proved itself.
// It starts nothing.
func Find(ctx context.Context, home config.Home) (Address, error) {
	if !held(home, serverLock) {
		return Address{}, errNotRunning
	}
	a, err := readAddress(home)
	if err != nil {
		return a, err
	}
	if a.PID == 0 {
		return a, errNotRunning
	}
	challenge := rand.Text()
	answer, err := a.ask(ctx, http.MethodGet, HelloPath+"?challenge="+challenge, "")
	if err == nil && answer != a.Proof(challenge) {
		err = errStranger
	}
	return a, err
}

func (a Address) ask(ctx context.Context, method, path, token string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, a.URL(path), nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := HTTP.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, 1<<10))
	return string(answer), err
}
