package cli

import (
	"fmt"
	"maps"
	"os"
	"os/exec"

	"jiyi/core/memory"
	"jiyi/internal/config"
)

// interview adds the user's answers to the settings that flags have chosen.
func (a *app) interview(settings config.Config, chosen map[string]string) error {
	fmt.Fprintln(os.Stderr, a.lang.T("Enter keeps a value, and Ctrl-C leaves everything as it is."))
	current := valuesOf(settings)
	askFor := func(name, question string) error {
		if _, given := chosen[name]; given {
			return nil
		}
		answer, err := a.askUntilValid("\n"+question, current[name], func(value string) error { return new(config.Config).Set(name, value) })
		if answer != current[name] {
			chosen[name] = answer
		}
		return err
	}

	if err := askFor("storage.path", a.lang.T("Where should the database live? A relative path starts at %s.", a.home)); err != nil {
		return err
	}
	if err := a.askRecallAmount(current, chosen); err != nil {
		return err
	}
	if err := askFor("capture.auto", a.lang.T("Capture sessions automatically?")); err != nil {
		return err
	}
	if err := askFor("distill.provider", a.distillerQuestion()); err != nil || chosen["distill.provider"] != "openai" {
		return err
	}
	if err := askFor("distill.base_url", a.lang.T("Its address, such as http://localhost:11434/v1?")); err != nil {
		return err
	}
	return askFor("distill.model", a.lang.T("Its model?"))
}

func (a *app) askRecallAmount(current, chosen map[string]string) error {
	const strictness, startTokens, promptTokens = "recall.strictness", "inject.start_tokens", "inject.prompt_tokens"
	amountIn := func(values map[string]string) map[string]string {
		return map[string]string{strictness: values[strictness], startTokens: values[startTokens], promptTokens: values[promptTokens]}
	}
	amounts := map[string]map[string]string{
		"less":   {strictness: "65", startTokens: "500", promptTokens: "250"},
		"normal": amountIn(valuesOf(config.Default())),
		"more":   {strictness: "35", startTokens: "2000", promptTokens: "800"},
	}
	present := "normal" // also for values of the user's own, which Enter then keeps
	for name, amount := range amounts {
		if maps.Equal(amount, amountIn(current)) {
			present = name
		}
	}
	answer, err := a.askUntilValid("\n"+a.lang.T("How much should Claude be reminded of: less, normal or more?"), present, func(answer string) error {
		if amounts[answer] == nil {
			return memory.Errorf(memory.Invalid, "Answer less, normal or more.")
		}
		return nil
	})
	if answer != present {
		maps.Copy(chosen, amounts[answer])
	}
	return err
}

func (a *app) distillerQuestion() string {
	claude := a.lang.T("your own `claude -p`, at about one small call a session")
	if hasClaude() {
		claude += bold(" " + a.lang.T("(recommended)"))
	}
	return fmt.Sprintf("  rules   %s\n  claude  %s\n  openai  %s\n%s",
		a.lang.T("no model, no cost, and nothing leaves this machine"), claude,
		a.lang.T("any compatible endpoint, such as Ollama"), a.lang.T("What should write the memories?"))
}

func hasClaude() bool {
	_, err := exec.LookPath("claude")
	return err == nil
}
