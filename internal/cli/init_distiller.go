package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"jiyi/internal/agent/claudecode"
	"jiyi/internal/api"
	"jiyi/internal/atomicfile"
	"jiyi/internal/config"
	"jiyi/internal/doctor"
)

// chooseDistiller asks what should write the memories, unless a flag has said, and
// saves the answer. It returns whether that is a model whose test call worked.
func (a *app) chooseDistiller(ctx context.Context, provider string) (works bool, err error) {
	settings, err := config.Open(a.home).Load()
	if err != nil {
		return false, err
	}
	current := settings.Distill
	chosen := map[string]string{"distill.provider": "claude"}
	if current.Provider == "codex" || current.Provider != "claude" && current.BaseURL != "" {
		chosen["distill.model"] = "" // it names a model of another provider
	}

	suggestion := current.Provider
	testFirst := provider == "" && current.Provider != "openai" && current.Provider != "codex" && isOnPath("claude")
	if testFirst {
		if works, err = a.setUpClaude(ctx, chosen); err != nil {
			return false, err
		}
	}
	if works {
		suggestion = "claude"
	} else if suggestion == "rules" && isOnPath("codex") {
		suggestion = "codex"
	}
	if provider == "" {
		if provider, err = a.askProvider(suggestion); err != nil {
			return false, err
		}
	}

	if provider != "claude" {
		works, chosen = false, map[string]string{"distill.provider": provider}
		if err := os.RemoveAll(a.home.ClaudeEnvFile()); err != nil { // keep no key that is not needed
			return false, err
		}
	}
	switch {
	case provider == "openai":
		works, err = a.setUpOpenAI(ctx, current, chosen)
	case provider == "codex":
		if current.Provider != "codex" {
			chosen["distill.model"] = "" // it names a model of another provider
		}
		works, err = a.testChoice(ctx, chosen)
	case provider == "claude" && !testFirst:
		works, err = a.setUpClaude(ctx, chosen)
	}
	if err != nil {
		return false, err
	}
	return works, a.saveSettings(ctx, chosen)
}

func isOnPath(command string) bool {
	_, err := exec.LookPath(command)
	return err == nil
}

func (a *app) askProvider(suggestion string) (string, error) {
	question := fmt.Sprintf("\n  claude  %s\n  codex   %s\n  openai  %s\n  rules   %s\n%s",
		a.lang.T("your own `claude -p`, at about one small call a session"),
		a.lang.T("your own `codex exec`, at about one call a session"),
		a.lang.T("any compatible endpoint, such as Ollama"),
		a.lang.T("no model, no cost, and nothing leaves this machine, but most things are missed"),
		a.lang.T("What should write the memories?"))
	var parsed config.Config
	_, err := a.askUntilValid(question, suggestion, func(answer string) error { return parsed.Set("distill.provider", answer) })
	return parsed.Distill.Provider, err
}

// setUpClaude offers to copy what only the shell has, and then makes the test
// call, unless that would go to another endpoint than the user's sessions.
func (a *app) setUpClaude(ctx context.Context, chosen map[string]string) (works bool, err error) {
	if mismatch := doctor.CompareConnections(a.home); len(mismatch.Variables) > 0 {
		fmt.Fprintln(os.Stderr, "\n"+printable(mismatch.Describe(a.lang)))
		agreed, err := a.askYesNo(a.lang.T("Copy this shell's values to %s, which only you can read?", a.home.ClaudeEnvFile()), true)
		if err != nil {
			return false, err
		}
		if agreed {
			if err := claudecode.SaveShellConnection(a.home.ClaudeEnvFile()); err != nil {
				return false, err
			}
		}
	}
	if doctor.CompareConnections(a.home).OtherEndpoint {
		fmt.Fprintln(os.Stderr, a.lang.T("The claude distiller cannot be used like this: jiyi sends a session only to the endpoint that it used."))
		return false, nil
	}
	return a.testChoice(ctx, chosen)
}

// setUpOpenAI adds the endpoint and the model to the chosen settings, and makes the test call.
func (a *app) setUpOpenAI(ctx context.Context, current config.Distill, chosen map[string]string) (works bool, err error) {
	ask := func(name, question, suggestion string) error {
		answer, err := a.askUntilValid("\n"+question, suggestion, func(value string) error { return new(config.Config).Set(name, value) })
		chosen[name] = answer
		return err
	}
	if err := ask("distill.base_url", a.lang.T("Its address, such as http://localhost:11434/v1?"), current.BaseURL); err != nil {
		return false, err
	}
	if err := ask("distill.model", a.lang.T("Its model?"), current.Model); err != nil {
		return false, err
	}
	if err := a.offerSavingKey(); err != nil {
		return false, err
	}
	return a.testChoice(ctx, chosen)
}

// offerSavingKey copies the shell's key to the key file, where a server that
// something else starts will find it too.
func (a *app) offerSavingKey() error {
	key := os.Getenv("JIYI_API_KEY")
	if saved, _ := os.ReadFile(a.home.APIKeyFile()); key == "" || strings.TrimSpace(string(saved)) == key { // it need not exist
		return nil
	}
	agreed, err := a.askYesNo("\n"+a.lang.T("Copy JIYI_API_KEY from this shell to %s, which only you can read?", a.home.APIKeyFile()), true)
	if err != nil || !agreed {
		return err
	}
	return atomicfile.Write(a.home.APIKeyFile(), []byte(key+"\n"), 0o600)
}

// testChoice makes the test call with settings that are not saved yet.
func (a *app) testChoice(ctx context.Context, chosen map[string]string) (works bool, err error) {
	fmt.Fprintln(os.Stderr, "\n"+a.lang.T("Testing the model with one small call, which holds nothing of yours…"))
	test, err := api.TestDistiller.Call(ctx, a.client, api.Trial{Settings: chosen})
	if err != nil {
		return false, err
	}
	a.printDistillerTest(test)
	return test.Fault == "", nil
}
