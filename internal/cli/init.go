package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"jiyi/internal/claudecode"
	"jiyi/internal/config"
	"jiyi/internal/doctor"
)

// installation is what init did.
type installation struct {
	Settings     string `json:"settings"`        // jiyi's
	Hooks        string `json:"claude_settings"` // Claude Code's
	Distiller    string `json:"distiller"`
	ModelProblem string `json:"model_problem,omitempty"`
}

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: a.lang.T("Set jiyi up and connect it to Claude Code"),
		Args:  takes(cobra.NoArgs),
	}
	storage := cmd.Flags().String("storage", "", a.lang.T("the `folder` for the database"))
	var distiller string
	choiceFlag(cmd, "distiller", &distiller, []string{"rules", "claude", "openai"})
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		chosen := map[string]string{}
		if *storage != "" {
			if chosen["storage.path"], err = absolute(*storage); err != nil {
				return err
			}
		}
		if distiller != "" {
			chosen["distill.provider"] = distiller
		}
		done, err := a.install(cmd.Context(), chosen)
		if err != nil {
			return err
		}
		if err := report(a, done, a.printInstallation); err != nil || !a.interactive() {
			return err
		}
		return a.offerImport(cmd.Context())
	}
	return cmd
}

func (a *app) install(ctx context.Context, chosen map[string]string) (installation, error) {
	file := config.Open(a.home)
	done := installation{Settings: file.Path(), Hooks: claudecode.SettingsPath()}
	settings, err := file.Load()
	if err != nil {
		return done, err
	}
	if a.interactive() {
		if err := a.interview(settings, chosen); err != nil {
			return done, err
		}
	}
	if err := a.saveSettings(ctx, chosen); err != nil {
		return done, err
	}
	if err := doctor.ThisProgram(a.home).Register(); err != nil {
		return done, err
	}
	if settings, err = file.Load(); err != nil {
		return done, err
	}
	done.Distiller = settings.Distill.Provider
	if model := settings.Embeddings.Model; model != "off" {
		if err := a.pullModel(ctx, a.home.Model(model)); err != nil {
			done.ModelProblem = a.lang.Error(err)
		}
	}
	return done, nil
}

func (a *app) printInstallation(done installation) {
	fmt.Println(bold(a.lang.T("jiyi is set up. Sessions that you start from now on are remembered.")))
	var t table
	t.add("", faint(a.lang.T("Settings")), done.Settings)
	t.add("", faint(a.lang.T("Hooks")), done.Hooks)
	t.add("", faint(a.lang.T("Distiller")), done.Distiller)
	t.print()
	if done.ModelProblem != "" {
		fmt.Fprintln(os.Stderr, a.lang.T("The embedding model is missing, so search works on keywords until `jiyi model pull` succeeds: %s", done.ModelProblem))
	}
	if done.Distiller == "rules" && hasClaude() {
		fmt.Println(a.lang.T("For better memories, at about one small call a session: `jiyi config set distill.provider claude`."))
	}
	fmt.Println(a.lang.T("`jiyi import --from transcripts` brings in past sessions, and `jiyi ui` opens the dashboard."))
}
