package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"jiyi/core/memory"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// interactive reports whether there is someone to ask, who wants to be asked.
func (a *app) interactive() bool { return !a.yes && !a.json && isTerminal(os.Stdin) }

var keyboard = sync.OnceValue(func() *bufio.Reader { return bufio.NewReader(os.Stdin) })

// ask returns a line that the user types, or the suggestion for an empty one.
// Ctrl-C and Ctrl-D are an error.
func (a *app) ask(question, suggestion string) (string, error) {
	if suggestion != "" {
		question += " " + faint("["+suggestion+"]")
	}
	fmt.Fprint(os.Stderr, question, " ")
	typed := make(chan string, 1)
	go func() {
		defer close(typed)
		if line, err := keyboard().ReadString('\n'); err == nil {
			typed <- line
		}
	}()
	select {
	case line, ok := <-typed:
		if ok {
			return cmp.Or(strings.TrimSpace(line), suggestion), nil
		}
	case <-a.interrupted:
	}
	fmt.Fprintln(os.Stderr)
	return "", memory.Errorf(memory.Invalid, "Nothing was changed.")
}

// askUntilValid repeats a question until its answer passes.
func (a *app) askUntilValid(question, suggestion string, validate func(string) error) (string, error) {
	for {
		answer, err := a.ask(question, suggestion)
		if err != nil {
			return "", err
		}
		if err = validate(answer); err == nil {
			return answer, nil
		}
		fmt.Fprintln(os.Stderr, a.lang.Error(err))
	}
}

// agree asks a question of yes or no, to which Enter is no.
func (a *app) agree(question string) bool {
	agreed, _ := a.askYesNo(question, false) // no answer is a no
	return agreed
}

// askYesNo asks a question of yes or no, to which Enter gives the default.
func (a *app) askYesNo(question string, byDefault bool) (bool, error) {
	suggestion := "y/N"
	if byDefault {
		suggestion = "Y/n"
	}
	answer, err := a.ask(question, suggestion)
	if answer == suggestion {
		return byDefault, nil
	}
	return slices.Contains([]string{"y", "yes", "是"}, strings.ToLower(answer)), err
}

// confirm asks before something is destroyed or published. Without a terminal
// only --yes will do.
func (a *app) confirm(question string) error {
	switch {
	case a.yes:
		return nil
	case !isTerminal(os.Stdin):
		return memory.Errorf(memory.Invalid, "Nothing was changed. There is no terminal to ask in, so add --yes to go ahead.")
	case !a.agree(question):
		return memory.Errorf(memory.Invalid, "Nothing was changed.")
	}
	return nil
}
