package api

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/i18n"
)

// connectTimeout leaves a starting server time to migrate a large store.
const connectTimeout = 45 * time.Second

// ErrNotRunning is the error of a client that may not start the server.
var ErrNotRunning = memory.Errorf(memory.Unavailable, "The server is not running.")

// Client calls a data folder's server, starting it when it is not running.
type Client struct {
	Home config.Home

	// NoStart makes a call fail with ErrNotRunning if no server is running.
	NoStart bool

	// TrySocket makes a call one request, where the server has a socket. If that gets no answer
	// it is sent again to the port, so it must be safe to repeat. The context needs a deadline.
	TrySocket bool
}

// Call sends a request to the endpoint and returns its answer.
func (e Endpoint[Request, Answer]) Call(ctx context.Context, c Client, request Request) (Answer, error) {
	var answer Answer
	body, err := json.Marshal(request)
	if err != nil {
		return answer, err
	}
	response, err := c.postBytes(ctx, string(e), body)
	if err != nil {
		return answer, err
	}
	defer response.Close()
	if err := json.NewDecoder(response).Decode(&answer); err != nil {
		return answer, interrupted(err)
	}
	return answer, nil
}

// postBytes is post for a body that can be sent twice.
func (c Client) postBytes(ctx context.Context, path string, body []byte) (io.ReadCloser, error) {
	if !c.TrySocket {
		return c.post(ctx, path, bytes.NewReader(body))
	}
	if socket, address, ok := daemon.Socket(c.Home); ok {
		if response, err := send(ctx, socket, address, path, bytes.NewReader(body)); err == nil {
			return answerOf(response)
		}
	}
	return c.post(ctx, path, bytes.NewReader(body)) // even past the deadline, since it sees to a frozen server
}

// post sends a body to a path, and returns the body of a successful answer.
func (c Client) post(ctx context.Context, path string, body io.Reader) (io.ReadCloser, error) {
	address, err := c.Connect(ctx)
	if err != nil {
		return nil, err
	}
	response, err := send(ctx, daemon.HTTP, address, path, body)
	if err != nil {
		return nil, interrupted(err)
	}
	return answerOf(response)
}

func send(ctx context.Context, client *http.Client, address daemon.Address, path string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.URL(path), body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+address.Token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept-Language", string(i18n.Of(ctx)))
	return client.Do(request)
}

// answerOf returns the body of a successful response, or the failure that another one holds.
func answerOf(response *http.Response) (io.ReadCloser, error) {
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	failure := Failure{Code: memory.Internal, Message: response.Status}
	_ = json.NewDecoder(response.Body).Decode(&failure) // else the status has to do
	return nil, memory.Errorf(failure.Code, "%w", failure)
}

// Connect returns the server's address.
func (c Client) Connect(ctx context.Context) (daemon.Address, error) {
	if c.NoStart {
		address, err := daemon.Find(ctx, c.Home)
		if err != nil {
			return address, ErrNotRunning
		}
		return address, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return daemon.Connect(ctx, c.Home)
}

func interrupted(cause error) error {
	return memory.Errorf(memory.Unavailable, "The server stopped before it answered (%w). Check whether the change was made, and run `jiyi doctor` if this happens again.", cause)
}
