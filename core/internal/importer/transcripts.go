package importer

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/capture"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/i18n"
)

// captureFunc captures a transcript into the project of folder or, for "", of
// the folder that its session started in.
type captureFunc func(ctx context.Context, path, folder string) (memory.CaptureReport, error)

type transcript struct {
	agent.Head
	path string
	size int64
	err  error
}

// Transcripts imports past sessions, the oldest first. The request's path is
// an agent's folder or database, any folder of transcripts, or one of them.
func (im *Importer) Transcripts(ctx context.Context, capturer *capture.Capturer) (memory.Imported, error) {
	return im.run(ctx, func() error {
		found, into, err := im.chooseTranscripts(ctx)
		if err != nil {
			return err
		}
		var progress memory.ImportProgress
		for _, t := range found {
			progress.Total += t.size
		}
		read := capturer.Transcript
		if im.Request.Preview {
			read = capturer.NewPreview().Transcript
		}
		for _, t := range found {
			im.OnProgress(progress)
			if err := im.addTranscript(ctx, t, into, read); err != nil {
				return err
			}
			progress.Done += t.size
		}
		return nil
	})
}

// chooseTranscripts returns the transcripts in scope. If the request names a project, and one
// transcript or one folder of them, those that belong to no other project here go into
// that one, and into is its folder.
func (im *Importer) chooseTranscripts(ctx context.Context) (found []transcript, into string, err error) {
	path, roots := im.Request.Path, []string{im.Request.Path}
	if path == "" {
		roots = im.Request.History.Paths
	}
	for _, root := range roots {
		if _, err := os.Stat(root); err != nil {
			return nil, "", errNothingAt(root)
		}
		found = append(found, findTranscripts(ctx, projectsIn(root))...)
	}
	slices.SortStableFunc(found, func(a, b transcript) int { return a.Started.Compare(b.Started) })
	scope, err := im.requestedScope()
	if err != nil {
		return nil, "", err
	}
	direct := !slices.ContainsFunc(found, func(t transcript) bool { return filepath.Dir(t.path) != path && t.path != path })
	if scope == nil || len(scope.folders) == 0 || !direct {
		return slices.DeleteFunc(found, func(t transcript) bool { return !im.inScope(scope, t.Folder) }), "", ctx.Err()
	}
	// Folders with non-ASCII names share one folder of transcripts. If some ran in the
	// project, the others are not from its old place.
	hasOwn := slices.ContainsFunc(found, func(t transcript) bool { return im.inScope(scope, t.Folder) })
	found = slices.DeleteFunc(found, func(t transcript) bool {
		other := im.belongsElsewhere(scope, t.Folder) || hasOwn && t.Folder != "" && !im.inScope(scope, t.Folder)
		if other {
			im.report.skip(position{name: t.path}, errBelongsElsewhere(t.Folder))
		}
		return other
	})
	return found, scope.folders[0], ctx.Err()
}

// projectsIn returns the folder of projects within Claude Code's own, and any other path as it is.
func projectsIn(path string) string {
	if projects := filepath.Join(path, "projects"); isFolder(projects) {
		return projects
	}
	return path
}

// findTranscripts returns the main conversations at or below a path.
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
		case !entry.IsDir():
			found = append(found, transcriptsIn(path, path == root)...)
		}
		return ctx.Err() // the caller checks this too
	})
	return found
}

// transcriptsIn returns the main conversations in a file. One that the user named is read whatever its name.
func transcriptsIn(file string, named bool) (found []transcript) {
	paths, err := adapters.TranscriptsIn(file)
	if err != nil {
		return []transcript{{path: file, err: err}}
	}
	if named && len(paths) == 0 {
		paths = []string{file}
	}
	for _, path := range paths {
		if head, ok, err := adapters.ReadHead(path); ok || err != nil {
			info, _ := adapters.Stat(head.Agent, path) // the size is for progress and previews
			found = append(found, transcript{Head: head, path: path, size: info.Size, err: err})
		}
	}
	return found
}

func (im *Importer) addTranscript(ctx context.Context, t transcript, into string, read captureFunc) error {
	pos := position{name: t.path}
	if t.err != nil {
		im.report.refuse(pos, errUnreadable(t.err))
		return nil //nolint:nilerr // it is in the report, and the other transcripts are still read
	}
	before, _ := im.Store.Session(t.Session) // most sessions are new
	if before.Forgotten {
		im.report.skip(pos, i18n.Messagef("You erased it for good."))
		return nil
	}
	captured, err := read(ctx, t.path, into)
	if err != nil {
		im.report.refuse(pos, err)
		return ctx.Err()
	}
	im.report.Distilled += captured.Added
	if im.reportSkips(pos, captured) {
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
		im.report.countUpdated(im.sessionDestination(t, into))
	} else {
		im.report.countAdded(im.sessionDestination(t, into))
	}
	return nil
}

// reportSkips reports what capture left out, and returns true if that was the whole session.
func (im *Importer) reportSkips(pos position, captured memory.CaptureReport) bool {
	if lines := captured.Skipped[memory.SkipInvalidLine] + captured.Skipped[memory.SkipLongLine]; lines > 0 {
		im.report.skip(pos, i18n.Messagef("%d of its lines are damaged or over 64 MB. The rest was read.", lines))
	}
	switch {
	case captured.Skipped[memory.SkipUnattended] > 0:
		im.report.skip(pos, i18n.Messagef("A script ran it, and capture.unattended is off."))
	case captured.Skipped[memory.SkipCaptureOff] > 0:
		im.report.skip(pos, i18n.Messagef("Capture is off for its project."))
	case captured.Skipped[memory.SkipNoConversation] > 0:
		im.report.skip(pos, i18n.Messagef("It does not say which folder it ran in. Import it alone, with --project."))
	default:
		return false
	}
	return true
}

// sessionDestination returns the project that a session is in, or would be.
func (im *Importer) sessionDestination(t transcript, into string) *destination {
	session, _ := im.Store.Session(t.Session)
	if p, err := im.Store.Project(session.Project); err == nil {
		return &destination{Project: p}
	}
	if into == "" {
		into = t.Folder
	}
	return &destination{Project: projectFromMatch(im.locate(into))}
}

func errUnreadable(cause error) error {
	return memory.Errorf(memory.Invalid, "The file cannot be read: %w.", cause)
}
