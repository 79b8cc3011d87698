package embeddings

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"jiyi/internal/i18n"
)

// Pull downloads a known model's missing or damaged files into cacheDir, from
// HF_ENDPOINT if that is set. It resumes an interrupted Pull, and waits for a
// concurrent one. progress is called only if there is something to download.
// For a local folder, Pull only checks the layout.
func Pull(ctx context.Context, cacheDir, model string, progress func(done, total int64)) error {
	if filepath.IsAbs(model) {
		_, err := readFolder(model)
		return err
	}
	r, err := findRelease(model)
	if err != nil {
		return err
	}
	err = r.pull(ctx, r.dir(cacheDir), progress)
	if _, unreachable := errors.AsType[unreachableError](err); unreachable && ctx.Err() == nil {
		return i18n.Messagef("The model %s could not be downloaded, because the model hub cannot be reached: %w. Set HF_ENDPOINT to a mirror's address, or HTTPS_PROXY to a proxy's, and run `jiyi model pull`.", model, err)
	}
	if err != nil {
		return i18n.Messagef("The model %s could not be downloaded: %w. Run `jiyi model pull` to go on; to use a mirror, set HF_ENDPOINT.", model, err)
	}
	return nil
}

func (r release) pull(ctx context.Context, dir string, progress func(done, total int64)) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	if _, err := r.writeGraph(dir); err != nil {
		return err
	}
	needed := slices.DeleteFunc(slices.Clone(r.files), func(f file) bool { return f.matches(filepath.Join(dir, f.name)) })
	var done, total int64
	for _, f := range needed {
		total += f.remote().size
	}
	for _, f := range needed {
		if err := r.install(ctx, dir, f, func(n int64) { progress(done+n, total) }); err != nil {
			return err
		}
		done += f.remote().size
	}
	return nil
}

// install downloads f into dir. If f has a source, it downloads and quantizes that, then removes it.
func (r release) install(ctx context.Context, dir string, f file, progress func(done int64)) error {
	remote := f.remote()
	downloaded := filepath.Join(dir, remote.name)
	d := download{urls: r.urls(remote), want: remote, progress: progress}
	if err := d.saveTo(ctx, downloaded); err != nil {
		return err
	}
	if f.source == nil {
		return nil
	}
	path := filepath.Join(dir, f.name)
	if err := quantize(downloaded, path); err != nil {
		return err
	}
	if !f.matches(path) {
		return errChecksum(f)
	}
	return os.Remove(downloaded)
}

// remote is the file that has to be downloaded for f.
func (f file) remote() file { return *cmp.Or(f.source, &f) }

// urls returns where a file is at the pinned revision, and then on the main branch, which is
// all that some mirrors keep. The same checksum guards both.
func (r release) urls(f file) []string {
	endpoint := cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), "https://huggingface.co")
	prefix := strings.TrimRight(endpoint, "/") + "/" + r.repository + "/resolve/"
	return []string{prefix + r.revision + "/" + f.name, prefix + "main/" + f.name}
}
