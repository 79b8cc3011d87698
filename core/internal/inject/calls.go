package inject

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"jiyi/core/internal/index"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/rank"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// Limits on one batch of tool calls.
const (
	maxFailures     = 2 // that are looked up
	maxReads        = 8
	maxGivenToCalls = 2
)

// minSameErrorShare is the share of an error's terms that a memory of the same error holds.
const minSameErrorShare = 0.8

// forCalls returns the block for tool calls that have ended: what worked when they
// failed in that way before, and the pitfalls of the files that they read.
func (in *Injector) forCalls(ctx context.Context, r request) (memory.Trial, error) {
	var failed []memory.ToolCall
	var read []string
	for _, call := range r.Calls() {
		if call.Error != "" && r.settings.OnFailure && len(failed) < maxFailures {
			failed = append(failed, call)
		}
		if call.Error == "" && call.Tool == memory.ReadTool && r.settings.OnRead && len(read) < maxReads {
			read = append(read, withSlashes(call.Call))
		}
	}
	s := scores{}
	if r.budget > 0 || !r.lowLatency {
		if err := in.scoreFailures(ctx, r, failed, s); err != nil {
			return memory.Trial{}, err
		}
		if err := in.scoreReads(ctx, r, read, s); err != nil {
			return memory.Trial{}, err
		}
	}
	return in.choose(r, s.ranking(r, in.store.Now()), maxGivenToCalls)
}

// withSlashes returns a path of any system with forward slashes, as memories have them.
func withSlashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// scoreFailures scores the memories that match failed calls and their errors.
func (in *Injector) scoreFailures(ctx context.Context, r request, failed []memory.ToolCall, s scores) error {
	if len(failed) == 0 {
		return nil
	}
	var texts []string
	for _, call := range failed {
		texts = append(texts, callText(call))
	}
	byCall, err := in.index.Matches(ctx, r.indexRequest(topK, texts...))
	if err != nil {
		return err
	}
	times, err := r.updateTimes()
	if err != nil {
		return err
	}
	for i, matches := range byCall {
		errorTerms := phrase.TermsOf(phrase.ErrorPattern(errorLineOf(failed[i])))
		matches = slices.DeleteFunc(matches, func(m index.Match) bool { return m.Kind == memory.Progress })
		for place, m := range matches[:min(len(matches), topK)] {
			pair := rank.Pair{Model: rank.Failure, Memory: m.Memory, Match: m.Logit, ErrorShare: errorTerms.Within(phrase.TermsOf(m.Text()))}
			s.raise(m, in.fittedLogit(r, pair, times))
			if place == 0 && pair.ErrorShare >= minSameErrorShare {
				s.raise(m, m.Logit-rank.Search.SameError)
			}
		}
	}
	return nil
}

// scoreReads scores the memories about files that were read.
func (in *Injector) scoreReads(ctx context.Context, r request, files []string, s scores) error {
	for _, file := range files {
		name := path.Base(file)
		memories, err := in.index.Naming(ctx, r.indexRequest(maxPerGroup), name)
		if err != nil {
			return err
		}
		memories = slices.DeleteFunc(memories, func(m memory.Memory) bool { return m.Kind == memory.Progress || !isAbout(m, file) })
		for _, m := range memories {
			times, err := r.updateTimes()
			if err != nil {
				return err
			}
			pair := rank.Pair{Model: rank.Read, Memory: m, SharingFile: len(memories), NamesFile: strings.Contains(m.Text(), name)}
			topic := rank.Search.UnknownTopic
			if r.history.prompt != "" {
				topic = r.history.topicLogit(m.ID)
			}
			logit := max(in.fittedLogit(r, pair, times), rank.Search.FileLogit(topic, len(memories), len(times)))
			logit = min(logit, topic+rank.Search.AboutFile) // whatever else speaks for it, it must bear on the work
			s.raise(index.Match{Memory: m}, logit)
		}
	}
	return nil
}

// isAbout reports whether a memory has a file among its files, or names it in its text.
func isAbout(m memory.Memory, path string) bool {
	return slices.ContainsFunc(slices.Concat(m.Files, phrase.Files(m.Text())), func(file string) bool {
		return path == file || strings.HasSuffix(path, "/"+file) // a memory's paths start at some folder of the project
	})
}

// callText returns a call on one line and, if it failed, the line that names its error.
func callText(call memory.ToolCall) string {
	const maxCallBytes = 160
	text := call.Call
	switch call.Tool {
	case memory.ShellTool:
	case memory.ReadTool, memory.EditTool:
		text = call.Tool + " " + path.Base(withSlashes(text))
	default:
		text = call.Tool + " " + text
	}
	return strings.TrimSpace(clip.Line(text, maxCallBytes) + "\n" + errorLineOf(call))
}

func errorLineOf(call memory.ToolCall) string {
	return cmp.Or(phrase.ErrorLine(call.Error), phrase.FirstLine(call.Error))
}

// eventText returns what the log keeps of a request: its prompt, or its calls that failed or read a file.
func eventText(req memory.InjectRequest) string {
	if req.Trigger != memory.OnTool {
		return req.Prompt
	}
	var lines []string
	for _, call := range req.Calls() {
		if call.Error != "" || call.Tool == memory.ReadTool {
			lines = append(lines, callText(call))
		}
	}
	return strings.Join(lines, "\n")
}
