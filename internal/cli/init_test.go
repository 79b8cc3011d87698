package cli_test

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"

	"jiyi/internal/testkit"
)

// TestInitWithAModel runs each file of testdata/init with the real client on the
// PATH, and a mock at $MOCK. $DEAD is an address at which nothing listens.
func TestInitWithAModel(t *testing.T) {
	bin, gorace := testkit.BinDir(t, testkit.ClaudeCode(t)), testkit.WatchRaces(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "init"),
		Setup: func(env *testscript.Env) error {
			if err := isolate(env); err != nil {
				return err
			}
			api, dead := testkit.NewMockAPI(t), testkit.DeadURL(t)
			api.Always(testkit.Turn{Status: 400, Text: "no such model"})
			env.Values["api"] = api
			env.Setenv("GORACE", gorace)
			env.Setenv("MOCK", api.URL)
			env.Setenv("DEAD", dead)
			env.Setenv("PATH", env.Getenv("PATH")+string(os.PathListSeparator)+bin)
			return os.MkdirAll(env.Getenv("CLAUDE_CONFIG_DIR"), 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"expand": expand, "greet": greet, "calls": calls},
	})
}

// terminal FILE COMMAND... is a program that runs a command with a terminal as its
// input, and types the file's lines and then Ctrl-D. testscript's own ttyin would
// wait for the server, which inherits its terminal.
func terminal() {
	typed, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	keyboard, tty, err := pty.Open()
	if err != nil {
		log.Fatal(err)
	}
	if _, err := keyboard.Write(append(typed, "\x04\x04\x04"...)); err != nil {
		log.Fatal(err)
	}
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	keyboard.Close()
}

// greet TEXT has the mock answer its next request as a test call, and count anew.
func greet(ts *testscript.TestScript, _ bool, args []string) {
	answer := `{"greeting":` + strconv.Quote(args[0]) + `}`
	ts.Value("api").(*testkit.MockAPI).Script(testkit.Turn{Text: answer, Tool: "StructuredOutput", Input: answer})
}

// calls [N] prints the mock's requests and the last bearer token, and checks that there are N.
func calls(ts *testscript.TestScript, _ bool, args []string) {
	api := ts.Value("api").(*testkit.MockAPI)
	if got := strconv.Itoa(len(api.Requests())); len(args) > 0 && got != args[0] {
		ts.Fatalf("the mock has had %s requests", got)
	}
	_, err := ts.Stdout().Write([]byte(strings.Join(append(api.Requests(), "bearer "+api.Bearer()), "\n")))
	ts.Check(err)
}
