package eval

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/tabwriter"

	"jiyi/internal/testkit"
)

// replayFigures are those that replay.py prints. ../shared/eval/sessions/README.md defines them.
var replayFigures = []string{
	"kept", "preferences", "clean", "delivered", "precision", "noisy_turns", "characters_a_memory", "characters_a_session",
}

// A ratio is a numerator and a denominator.
type ratio [2]int

func (r ratio) String() string {
	if r[1] == 0 {
		return "-"
	}
	value := float64(r[0]) / float64(r[1])
	if value > 1 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3f (%d/%d)", value, r[0], r[1])
}

// BenchmarkReplay plays each labelled set of real sessions through the hooks of
// bin/jiyi: once with the memories that the rules write, and once with the answer
// key's, which measures injection alone.
func BenchmarkReplay(b *testing.B) {
	b.Run("rules", func(b *testing.B) { printReplays(b, "without a model") })
	b.Run("gold", func(b *testing.B) { printReplays(b, "with the answer key's memories", "--gold") })
}

// printReplays prints a row of figures for each set, and one for all of them pooled.
func printReplays(b *testing.B, title string, flags ...string) {
	b.Helper()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	addRow := func(name string, figures map[string]ratio) {
		fmt.Fprint(table, name)
		for _, figure := range replayFigures {
			fmt.Fprint(table, "\t", figures[figure])
		}
		fmt.Fprintln(table)
	}
	keys := testkit.Glob(b, filepath.Join(testkit.Shared(b, "eval", "sessions"), "*.labels.json"))
	fmt.Printf("\n== Real sessions, %s\n", title)
	fmt.Fprintln(table, "set\t"+strings.Join(replayFigures, "\t"))
	pooled := map[string]ratio{}
	for _, key := range keys {
		set := strings.TrimSuffix(key, ".labels.json")
		figures := replay(b, set, flags)
		addRow(filepath.Base(set), figures)
		for name, r := range figures {
			pooled[name] = ratio{pooled[name][0] + r[0], pooled[name][1] + r[1]}
		}
	}
	addRow("pooled", pooled)
	check(b, table.Flush())
}

// replay runs replay.py, which gives jiyi scratch folders and a minimal environment.
func replay(b *testing.B, set string, flags []string) (figures map[string]ratio) {
	b.Helper()
	args := append([]string{"-B", testkit.Shared(b, "eval", "replay.py"), testkit.Repo("bin", "jiyi"), set}, flags...)
	cmd := exec.Command("python3", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "JIYI_CACHE="+testkit.ModelCache(b)), os.Stderr
	output, err := cmd.Output()
	check(b, err)
	check(b, json.Unmarshal(output, &figures))
	for _, name := range replayFigures {
		if _, ok := figures[name]; !ok {
			b.Fatalf("replay.py printed no figure %q: %s", name, output)
		}
	}
	return figures
}
