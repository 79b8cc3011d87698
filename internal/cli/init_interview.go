package cli

import (
	"fmt"
	"maps"
	"os"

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
	return askFor("capture.auto", a.lang.T("Capture sessions automatically?"))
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
	answer, err := a.askUntilValid("\n"+a.lang.T("How much should your agent be reminded of: less, normal or more?"), present, func(answer string) error {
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
