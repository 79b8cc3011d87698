package embeddings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"jiyi/internal/i18n"
)

const (
	maxChecksumFailures = 3
	maxRetries          = 4 // in a row, without progress
	maxRetryAfter       = time.Minute
)

var (
	stallTimeout    = time.Minute // how long a server may send nothing before a request is given up
	firstRetryDelay = time.Second // doubles with each retry
)

// A download fetches one file. It writes to PATH.part, and renames that to PATH
// once it is complete and has the right checksum.
type download struct {
	urls     []string // the next one is used if the server refuses the first
	want     file
	progress func(done int64)

	furthest int64 // the most bytes that the file has had after a response
}

// saveTo downloads the file to path, unless it is there already.
func (d *download) saveTo(ctx context.Context, path string) error {
	if d.want.matches(path) {
		d.progress(d.want.size)
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	part := path + ".part"
	for range maxChecksumFailures {
		if err := d.fetchWithRetries(ctx, part); err != nil {
			return err
		}
		if d.want.matches(part) {
			d.progress(d.want.size)
			return os.Rename(part, path)
		}
		if err := os.Remove(part); err != nil {
			return err
		}
	}
	return errChecksum(d.want)
}

// fetchWithRetries completes part. It goes on for as long as it makes progress.
func (d *download) fetchWithRetries(ctx context.Context, part string) error {
	d.furthest = 0
	for retries := 0; ; retries++ {
		before := d.furthest
		err := d.fetchRest(ctx, part)
		if d.furthest > before {
			retries = 0
		}
		if err == nil || ctx.Err() != nil || retries == maxRetries || !d.isTemporary(err) {
			return err
		}
		status, _ := errors.AsType[statusError](err)
		select {
		case <-time.After(max(firstRetryDelay<<retries, status.retryAfter)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// isTemporary reports whether another request may succeed. A server that was never reached
// is not asked again, so that installing without a network does not wait.
func (d *download) isTemporary(err error) bool {
	if status, ok := errors.AsType[statusError](err); ok {
		return status.isTemporary()
	}
	if _, ok := errors.AsType[unreachableError](err); ok {
		return d.furthest > 0
	}
	_, onDisk := errors.AsType[*fs.PathError](err)
	return !onDisk
}

// fetchRest appends the missing bytes to part.
func (d *download) fetchRest(ctx context.Context, part string) (err error) {
	out, err := os.OpenFile(part, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, out.Close()) }()
	offset, err := out.Seek(0, io.SeekEnd)
	if err != nil || offset >= d.want.size {
		return err
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stallTimeout, func() { cancel(i18n.Messagef("the server stopped sending")) })
	defer watchdog.Stop()
	response, err := d.request(ctx, offset)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		offset = 0 // the server sends the whole file
	}

	progress := &progressWriter{done: offset, report: func(done int64) {
		watchdog.Reset(stallTimeout)
		d.furthest = max(d.furthest, done)
		d.progress(done)
	}}
	body := io.TeeReader(io.LimitReader(response.Body, d.want.size-offset), progress)
	if _, err := io.Copy(io.NewOffsetWriter(out, offset), body); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return out.Sync()
}

// request asks for the file from an offset on, at the first URL that the server does not refuse.
func (d *download) request(ctx context.Context, offset int64) (*http.Response, error) {
	for {
		response, err := get(ctx, d.urls[0], offset)
		if status, ok := errors.AsType[statusError](err); !ok || status.isTemporary() || len(d.urls) == 1 {
			return response, err
		}
		d.urls = d.urls[1:]
	}
}

func get(ctx context.Context, url string, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, unreachableError{err}
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, unreachableError{cmp.Or(context.Cause(ctx), err)}
	}
	if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusPartialContent {
		return response, nil
	}
	response.Body.Close()
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // without it, the usual delay applies
	return nil, statusError{
		error:      i18n.Messagef("%s answered %s", request.URL.Redacted(), response.Status),
		code:       response.StatusCode,
		retryAfter: min(time.Duration(seconds)*time.Second, maxRetryAfter),
	}
}

// A progressWriter counts the bytes written to it.
type progressWriter struct {
	done   int64
	report func(done int64)
}

func (m *progressWriter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(m.done)
	return len(p), nil
}

// unreachableError is a request that got no response.
type unreachableError struct{ error }

func (e unreachableError) Unwrap() error { return e.error }

// statusError is a response without the file.
type statusError struct {
	error
	code       int
	retryAfter time.Duration
}

func (e statusError) Unwrap() error { return e.error }

func (e statusError) isTemporary() bool {
	return e.code >= http.StatusInternalServerError || e.code == http.StatusTooManyRequests || e.code == http.StatusRequestTimeout
}

func errChecksum(f file) error {
	return i18n.Messagef("%s does not have the expected checksum", f.name)
}
