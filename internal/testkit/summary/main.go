// Summary runs `go test` with its arguments. It prints each package's result and the output
// of the tests that failed, and at the end lists the skipped tests by their reason.
package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func main() {
	if err := run(os.Stdout, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, args []string) error {
	cmd := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	cmd.Stderr = os.Stderr
	events, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s := summary{out: out, output: map[test][]string{}, skipped: map[string][]string{}}
	lines := bufio.NewReader(events)
	for line, err := lines.ReadBytes('\n'); err == nil; line, err = lines.ReadBytes('\n') {
		var e event
		if json.Unmarshal(line, &e) != nil {
			e = event{Action: "build-output", Output: string(line)}
		}
		s.add(e)
	}
	s.printSkipped()
	return cmd.Wait()
}

// test names a test or, without Test, its whole package.
type test struct{ Package, Test string }

// event is a line of `go test -json`.
type event struct {
	test
	Action, Output string
}

type summary struct {
	out     io.Writer
	output  map[test][]string   // of the tests that are running
	skipped map[string][]string // names by reason
}

func (s *summary) add(e event) {
	switch e.Action {
	case "build-output":
		fmt.Fprint(s.out, e.Output)
	case "output":
		if !strings.HasPrefix(e.Output, "=== ") && e.Output != "PASS\n" {
			s.output[e.test] = append(s.output[e.test], e.Output)
		}
	case "pass", "fail", "skip":
		s.finish(e)
	}
}

func (s *summary) finish(e event) {
	output := s.output[e.test]
	delete(s.output, e.test)
	switch {
	case e.Test == "" && e.Action != "skip": // a package without tests is skipped
		for running, unfinished := range s.output { // after a timeout or a crash
			if running.Package == e.Package {
				fmt.Fprint(s.out, strings.Join(unfinished, ""))
			}
		}
		fmt.Fprint(s.out, strings.Join(output, ""))
	case e.Action == "fail":
		fmt.Fprint(s.out, strings.Join(output, ""))
	case e.Test != "" && e.Action == "skip":
		reason := skipReason(output)
		s.skipped[reason] = append(s.skipped[reason], e.Test)
	}
}

var logLine = regexp.MustCompile(`^\s*\S+\.go:\d+: (.*)`)

// skipReason returns a test's last message, without the details that follow a colon.
func skipReason(output []string) (reason string) {
	for _, line := range output {
		if match := logLine.FindStringSubmatch(line); match != nil {
			reason, _, _ = strings.Cut(match[1], ": ")
		}
	}
	return cmp.Or(reason, "no reason given")
}

func (s *summary) printSkipped() {
	const maxNames = 3
	if len(s.skipped) == 0 {
		fmt.Fprintln(s.out, "\nNo test was skipped.")
		return
	}
	fmt.Fprintln(s.out, "\nSkipped:")
	for _, reason := range slices.Sorted(maps.Keys(s.skipped)) {
		names := s.skipped[reason]
		examples := strings.Join(names[:min(len(names), maxNames)], ", ")
		if len(names) > maxNames {
			examples += ", …"
		}
		fmt.Fprintf(s.out, "%5d  %s\n       %s\n", len(names), reason, examples)
	}
}
