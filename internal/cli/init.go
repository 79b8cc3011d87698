package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/config"
	"jiyi/internal/doctor"
)

// initFlags are the choices that init does not ask about.
type initFlags struct {
	storage, distiller string
	agents             []string
	copyEnv            bool
}

// installation is what init did.
type installation struct {
	Settings     string           `json:"settings"`        // jiyi's
	Hooks        string           `json:"claude_settings"` // Claude Code's
	Agents       []connectedAgent `json:"agents"`
	Distiller    string           `json:"distiller"`
	ModelProblem string           `json:"model_problem,omitempty"` // of the embedding model

	// EnvMismatch says how the claude distiller's variables differ from this shell's.
	EnvMismatch string `json:"env_mismatch,omitempty"`
}

func (a *app) initCommand() *cobra.Command {
	var flags initFlags
	cmd := &cobra.Command{
		Use:   "init",
		Short: a.lang.T("Set jiyi up and connect it to your coding agents"),
		Args:  takes(cobra.NoArgs),
		RunE:  func(cmd *cobra.Command, _ []string) error { return a.runInit(cmd.Context(), flags) },
	}
	cmd.Flags().StringVar(&flags.storage, "storage", "", a.lang.T("the `folder` for the database"))
	agentsFlag(cmd, &flags.agents, a.lang.T("connect these, in place of those that are found"))
	choiceFlag(cmd, "distiller", &flags.distiller, []string{"rules", "claude", "codex", "openai"})
	cmd.Flags().BoolVar(&flags.copyEnv, "copy-env", false, a.lang.T("copy this shell's relay, key, proxy and CA variables for the claude distiller"))
	return cmd
}

// runInit calls a model only when there is someone to ask.
func (a *app) runInit(ctx context.Context, flags initFlags) error {
	agents, err := a.chooseAgents(flags.agents)
	if err != nil {
		return err
	}
	if err := a.saveChoices(ctx, flags); err != nil {
		return err
	}
	connected, err := a.connectAgents(agents)
	if err != nil {
		return err
	}
	file := config.Open(a.home)
	settings, err := file.Load()
	if err != nil {
		return err
	}
	done := installation{Settings: file.Path(), Hooks: claudecode.SettingsPath(), Agents: connected}
	if model := settings.Embeddings.Model; model != "off" {
		if err := a.pullModel(ctx, a.home.Model(model)); err != nil {
			done.ModelProblem = a.lang.Error(err)
		}
	}

	modelWorks := false
	if a.interactive() {
		if modelWorks, err = a.chooseDistiller(ctx, flags.distiller); err != nil {
			return memory.Errorf(memory.CodeOf(err), "jiyi is set up, except for the choice of a model: %w Run `jiyi init` again to choose one.", err)
		}
		if settings, err = file.Load(); err != nil {
			return err
		}
		fmt.Println()
	}
	done.Distiller = settings.Distill.Provider
	if mismatch := doctor.CompareConnections(a.home); done.Distiller == "claude" && len(mismatch.Variables) > 0 {
		if done.EnvMismatch = mismatch.Describe(a.lang); !flags.copyEnv {
			done.EnvMismatch += " " + a.lang.T("Run `jiyi init --copy-env` in this shell.")
		}
	}
	if err := report(a, done, a.printInstallation); err != nil || !a.interactive() {
		return err
	}
	return a.offerHistory(ctx, modelWorks)
}

// saveChoices saves the settings that the flags and the user choose.
func (a *app) saveChoices(ctx context.Context, flags initFlags) error {
	settings, err := config.Open(a.home).Load()
	if err != nil {
		return err
	}
	chosen := map[string]string{}
	if flags.storage != "" {
		if chosen["storage.path"], err = absolute(flags.storage); err != nil {
			return err
		}
	}
	if a.interactive() {
		err = a.interview(settings, chosen)
	} else if flags.distiller != "" { // in a terminal, chooseDistiller saves it
		chosen["distill.provider"] = flags.distiller
	}
	if err != nil {
		return err
	}
	if err := a.saveSettings(ctx, chosen); err != nil {
		return err
	}
	if flags.copyEnv {
		return claudecode.SaveShellConnection(a.home.ClaudeEnvFile())
	}
	return nil
}

func (a *app) printInstallation(done installation) {
	fmt.Println(bold(a.lang.T("jiyi is set up. Sessions that you start from now on are remembered.")))
	var t table
	t.add("", faint(a.lang.T("Settings")), done.Settings)
	for _, connected := range done.Agents {
		t.add("", faint(connected.Agent.Title()), connected.Hooks)
	}
	t.add("", faint(a.lang.T("Distiller")), done.Distiller)
	t.print()
	printNextSteps(done.Agents)
	if done.ModelProblem != "" {
		fmt.Fprintln(os.Stderr, a.lang.T("The embedding model is missing, so search works on keywords until `jiyi model pull` succeeds: %s", done.ModelProblem))
	}
	if done.EnvMismatch != "" {
		fmt.Fprintln(os.Stderr, printable(done.EnvMismatch))
	}
	if own := memory.Agent(done.Distiller); slices.Contains(memory.Agents(), own) && len(done.Agents) > 1 {
		fmt.Println(a.lang.T("The sessions of all your agents are sent to the model through %s.", own.Title()))
	}
	if done.Distiller == "rules" {
		fmt.Println(a.lang.T("Without a model, jiyi keeps what you ask it to remember and what is said plainly. It misses most other preferences, decisions and fixes."))
		fmt.Println(a.lang.T("To have a model write them, at about one small call a session, run `jiyi init` in a terminal."))
	}
	fmt.Println(a.lang.T("`jiyi import --from transcripts` brings in past sessions, and `jiyi ui` opens the dashboard."))
}
