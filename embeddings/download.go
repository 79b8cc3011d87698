package embeddings

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"jiyi/internal/i18n"
)

const maxDownloadAttempts = 3

// stallTimeout is how long a server may send nothing before a download gives up.
var stallTimeout = time.Minute

// A download fetches one file. It writes to PATH.part, and renames that to PATH
// once it is complete and has the right checksum.
type download struct {
	url      string
	want     file
	progress func(done int64)
}

// saveTo downloads the file to path, unless it is there already.
func (d download) saveTo(ctx context.Context, path string) (err error) {
	if d.want.matches(path) {
		d.progress(d.want.size)
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	for range maxDownloadAttempts {
		var retry bool
		retry, err = d.attempt(ctx, path)
		if !retry || ctx.Err() != nil {
			break
		}
	}
	return err
}

// attempt tries once to finish the download, and reports whether another try could help.
func (d download) attempt(ctx context.Context, path string) (retry bool, err error) {
	part := path + ".part"
	if retry, err := d.fetchRest(ctx, part); err != nil {
		return retry, err
	}
	if !d.want.matches(part) {
		removed := os.Remove(part) == nil
		return removed, errChecksum(d.want)
	}
	d.progress(d.want.size)
	return false, os.Rename(part, path)
}

// fetchRest appends the missing bytes to part. retry is true if it failed after
// receiving some of them.
func (d download) fetchRest(ctx context.Context, part string) (retry bool, err error) {
	out, err := os.OpenFile(part, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return false, err
	}
	defer func() { err = cmp.Or(err, out.Close()) }()
	offset, err := out.Seek(0, io.SeekEnd)
	if err != nil || offset >= d.want.size {
		return false, err
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stallTimeout, func() { cancel(i18n.Messagef("the server stopped sending")) })
	defer watchdog.Stop()
	response, err := d.request(ctx, offset)
	if err != nil {
		return false, cmp.Or(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		offset = 0 // the server sends the whole file
	}

	progress := &progressWriter{done: offset, report: func(done int64) {
		watchdog.Reset(stallTimeout)
		d.progress(done)
	}}
	body := io.TeeReader(io.LimitReader(response.Body, d.want.size-offset), progress)
	n, err := io.Copy(io.NewOffsetWriter(out, offset), body)
	if err != nil {
		return n > 0, cmp.Or(context.Cause(ctx), err)
	}
	return false, out.Sync()
}

func (d download) request(ctx context.Context, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil {
		return nil, err
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent {
		response.Body.Close()
		return nil, i18n.Messagef("%s answered %s", request.URL.Redacted(), response.Status)
	}
	return response, nil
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

func errChecksum(f file) error {
	return i18n.Messagef("%s does not have the expected checksum", f.name)
}
