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

const downloadAttempts = 3

// patience is how long a server may send nothing.
var patience = time.Minute

// A download fetches one file. What has arrived is kept in PATH.part, and takes
// its real name only when it is whole and has the right checksum.
type download struct {
	url      string
	want     file
	progress func(done int64)
}

func (d download) to(ctx context.Context, path string) (err error) {
	if d.want.isAt(path) {
		d.progress(d.want.size)
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	part := path + ".part"
	for range downloadAttempts {
		var retry bool
		if retry, err = d.complete(ctx, part); err == nil {
			if d.want.isAt(part) {
				d.progress(d.want.size)
				return os.Rename(part, path)
			}
			retry, err = os.Remove(part) == nil, errChecksum(d.want)
		}
		if !retry || ctx.Err() != nil {
			break
		}
	}
	return err
}

// complete appends what part lacks. When it fails after some of that has
// arrived, it is worth a retry.
func (d download) complete(ctx context.Context, part string) (retry bool, err error) {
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
	watchdog := time.AfterFunc(patience, func() { cancel(i18n.Messagef("the server stopped sending")) })
	defer watchdog.Stop()
	response, err := d.request(ctx, offset)
	if err != nil {
		return false, cmp.Or(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		offset = 0 // the server sends the whole file
	}

	body := io.TeeReader(io.LimitReader(response.Body, d.want.size-offset), &meter{done: offset, report: func(done int64) {
		watchdog.Reset(patience)
		d.progress(done)
	}})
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

// A meter counts the bytes written to it.
type meter struct {
	done   int64
	report func(done int64)
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(m.done)
	return len(p), nil
}

func errChecksum(f file) error {
	return i18n.Messagef("%s does not have the expected checksum", f.name)
}
