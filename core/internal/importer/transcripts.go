package importer

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/memory"
	"jiyi/internal/claudecode"
	"jiyi/internal/i18n"
)

// CaptureFunc captures a transcript into the project of folder or, for "", of
// the folder that its session started in.
type CaptureFunc func(ctx context.Context, path, folder string) (memory.CaptureReport, error)

type transcript struct {
	claudecode.TranscriptHead
	path string
	size int64
	err  error
}

// Transcripts imports past sessions, the oldest first. The request's path is
// Claude Code's folder, any folder of transcripts, or one of them.
func (im *Importer) Transcripts(ctx context.Context, capture CaptureFunc) (memory.Imported, error) {
	return im.run(ctx, func() error {
		found, into, err := im.chooseTranscripts(ctx)
		if err != nil {
			return err
		}
		var advance memory.Advance
		for _, t := range found {
			advance.Total += t.size
		}
		for _, t := range found {
			im.Advanced(advance)
			if err := im.addTranscript(ctx, t, into, capture); err != nil {
				return err
			}
			advance.Done += t.size
		}
		return nil
	})
}

// chooseTranscripts returns those that are wanted. Where the request has both a
// project and the place of one project's transcripts, it returns that project's folder too.
func (im *Importer) chooseTranscripts(ctx context.Context) (found []transcript, into string, err error) {
	path := im.Request.Path
	if _, err := os.Stat(path); err != nil {
		return nil, "", nothingAt(path)
	}
	only, err := im.requested()
	if err != nil {
		return nil, "", err
	}
	found = findTranscripts(ctx, projectsIn(path))
	direct := !slices.ContainsFunc(found, func(t transcript) bool { return filepath.Dir(t.path) != path && t.path != path })
	if only != nil && len(only.folders) > 0 && direct {
		return found, only.folders[0], ctx.Err()
	}
	return slices.DeleteFunc(found, func(t transcript) bool { return !im.wants(only, t.Folder) }), "", ctx.Err()
}

// projectsIn returns the folder of projects within Claude Code's own, and any other path as it is.
func projectsIn(path string) string {
	if projects := filepath.Join(path, "projects"); isFolder(projects) {
		return projects
	}
	return path
}

// findTranscripts returns the main conversations at or below a path, the oldest first.
func findTranscripts(ctx context.Context, root string) []transcript {
	var found []transcript
	start := root
	if isFolder(root) {
		start += string(filepath.Separator) // follows a symlink
	}
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			found = append(found, transcript{path: path, err: err})
		case entry.IsDir() && entry.Name() == "subagents":
			return filepath.SkipDir
		case !entry.IsDir() && (filepath.Ext(path) == ".jsonl" || path == root):
			if t, ok := readTranscript(path); ok {
				found = append(found, t)
			}
		}
		return ctx.Err() // which the caller sees too
	})
	slices.SortStableFunc(found, func(a, b transcript) int { return a.Started.Compare(b.Started) })
	return found
}

func readTranscript(path string) (t transcript, ok bool) {
	t.path = path
	if info, err := os.Stat(path); err == nil {
		t.size = info.Size()
	}
	t.TranscriptHead, ok, t.err = claudecode.ReadTranscriptHead(path)
	return t, ok || t.err != nil
}

func (im *Importer) addTranscript(ctx context.Context, t transcript, into string, capture CaptureFunc) error {
	at := place{name: t.path}
	if t.err != nil {
		im.report.refuse(at, unreadable(t.err))
		return nil //nolint:nilerr // it is in the report, and the other transcripts are still read
	}
	before, _ := im.Store.Session(t.Session) // most are new
	if before.Forgotten {
		im.report.skip(at, i18n.Messagef("You erased it for good."))
		return nil
	}
	// A preview goes by size, as only reading shows what a transcript holds.
	captured := memory.CaptureReport{Bytes: t.size - before.ReadTo}
	if !im.Request.Preview {
		var err error
		if captured, err = capture(ctx, t.path, into); err != nil {
			im.report.refuse(at, err)
			return ctx.Err()
		}
	}
	im.report.Distilled += captured.Added
	if im.noteSkips(at, captured) {
		return nil
	}
	if im.Request.Distill {
		im.report.Sessions = append(im.report.Sessions, t.Session)
	}
	if captured.Bytes <= 0 {
		im.report.Unchanged++
		return nil
	}
	if before.ReadTo > 0 {
		im.report.updated(im.sessionHome(t, into))
	} else {
		im.report.added(im.sessionHome(t, into))
	}
	return nil
}

// noteSkips reports what capture left out, and whether that was the whole session.
func (im *Importer) noteSkips(at place, captured memory.CaptureReport) bool {
	if lines := captured.Skipped[memory.SkipInvalidLine] + captured.Skipped[memory.SkipLongLine]; lines > 0 {
		im.report.skip(at, i18n.Messagef("%d of its lines are damaged or over 64 MB. The rest was read.", lines))
	}
	switch {
	case captured.Skipped[memory.SkipUnattended] > 0:
		im.report.skip(at, i18n.Messagef("A script ran it, and capture.unattended is off."))
	case captured.Skipped[memory.SkipCaptureOff] > 0:
		im.report.skip(at, i18n.Messagef("Capture is off for its project."))
	case captured.Skipped[memory.SkipNoConversation] > 0:
		im.report.skip(at, i18n.Messagef("It does not say which folder it ran in. Import it alone, with --project."))
	default:
		return false
	}
	return true
}

// sessionHome returns the project that a session is in, or would be.
func (im *Importer) sessionHome(t transcript, into string) *home {
	session, _ := im.Store.Session(t.Session)
	if p, err := im.Store.Project(session.Project); err == nil {
		return &home{Project: p}
	}
	if into == "" {
		into = t.Folder
	}
	return &home{Project: projectFor(im.locate(into))}
}

func unreadable(cause error) error {
	return memory.Errorf(memory.Invalid, "The file cannot be read: %w.", cause)
}
