package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/fatih/color"
)

// Styles, which are plain text when the output is not a terminal.
var (
	bold   = color.New(color.Bold).Sprint
	faint  = color.New(color.Faint).Sprint
	accent = color.New(color.FgCyan).Sprint
)

// report prints a command's result: as JSON under --json, else through show.
func report[Result any](a *app, result Result, show func(Result)) error {
	if !a.json {
		show(result)
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// printable drops the control characters with which stored text could drive the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// oneLine is printable text on a single line.
func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

// printIndented prints stored text under a heading.
func printIndented(text string) {
	for line := range strings.Lines(printable(text)) {
		fmt.Println("  " + strings.TrimRight(line, "\n"))
	}
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

func minute(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }
