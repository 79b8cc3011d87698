package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/api"
	"jiyi/internal/cli/demo"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/doctor"
)

// showing is what the demo has to show once its sessions have been played.
type showing struct {
	Briefing memory.Block       `json:"briefing"`
	Model    memory.ModelStatus `json:"embeddings"`
	api.Link
}

func (a *app) demoCommand() *cobra.Command {
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: a.lang.T("Try jiyi on sample sessions, in a temporary folder"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A closed terminal or pipe must leave time to clean up, as Ctrl-C does.
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP, syscall.SIGPIPE)
			defer stop()
			root, err := os.MkdirTemp("", "jiyi-demo-")
			if err != nil {
				return memory.Errorf(memory.Unavailable, "The demo's folder cannot be made (%w). Set TMPDIR to a folder that you can write to.", err)
			}
			root, _ = filepath.Abs(root) // fails only without a working folder
			home := config.Home(filepath.Join(root, ".jiyi"))
			if err = a.runDemo(ctx, root, home, noOpen); ctx.Err() != nil {
				err = nil
			}
			_, stopping := daemon.Stop(context.WithoutCancel(ctx), home)
			return errors.Join(err, stopping, os.RemoveAll(root))
		},
	}
	a.noOpenFlag(cmd, &noOpen)
	return cmd
}

func (a *app) runDemo(ctx context.Context, root string, home config.Home, noOpen bool) error {
	fmt.Fprintln(os.Stderr, faint(a.lang.T("Replaying sample sessions in %s…", root)))
	shown, err := playDemo(ctx, root, api.Client{Home: home})
	if err != nil {
		return err
	}
	err = report(a, shown, func(showing) {
		fmt.Printf("\n%s\n\n%s\n\n", bold(a.lang.T("A new session would be given this:")), shown.Briefing.Text)
		if !shown.Model.Ready {
			fmt.Println(a.lang.T("Search uses keywords only. Run `jiyi model pull` to search by meaning too."))
		}
		fmt.Println(a.lang.T("Press Ctrl-C to end the demo and delete its folder."))
		a.printLink(shown.Link)
	})
	if err != nil {
		return err
	}
	if !noOpen {
		openInBrowser(home, shown.Link)
	}
	<-ctx.Done()
	return nil
}

// playDemo starts a server whose home folder is root, so that no page of its
// dashboard leads to the user's files. Only the downloaded models are shared.
func playDemo(ctx context.Context, root string, client api.Client) (shown showing, err error) {
	defer setEnv(map[string]string{
		"HOME": root, "USERPROFILE": root, "JIYI_HOME": string(client.Home), "JIYI_CACHE": config.CacheDir(),
		"CLAUDE_CONFIG_DIR": filepath.Join(root, ".claude"), "JIYI_DISABLE": "",
		"CODEX_HOME": "", "GEMINI_CLI_HOME": "", "OPENCODE_DB": "", "XDG_CONFIG_HOME": "", "XDG_DATA_HOME": "",
	})()
	if err := (claudecode.Adapter{}).Install(doctor.ThisProgram(client.Home)); err != nil {
		return shown, err
	}
	folder, err := demo.Play(ctx, client, root)
	if err != nil {
		return shown, err
	}
	flushed, err := api.Flush.Call(ctx, client, api.Nothing{})
	if err != nil {
		return shown, err
	}
	shown.Model = flushed.Model
	if shown.Briefing, err = api.Context.Call(ctx, client, api.Prompt{Project: folder}); err != nil {
		return shown, err
	}
	shown.Link, err = api.SignIn.Call(ctx, client, api.Project{})
	return shown, err
}

// setEnv sets variables, and returns the function that puts them back.
func setEnv(values map[string]string) (restore func()) {
	before := map[string]string{}
	for name, value := range values {
		if old, set := os.LookupEnv(name); set {
			before[name] = old
		}
		_ = os.Setenv(name, value) // fails only for a malformed name
	}
	return func() {
		for name := range values {
			_ = os.Unsetenv(name)
		}
		for name, old := range before {
			_ = os.Setenv(name, old)
		}
	}
}
