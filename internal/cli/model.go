package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/embeddings"
	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
)

func (a *app) modelCommand() *cobra.Command {
	model := &cobra.Command{
		Use:   "model",
		Short: a.lang.T("Download the embedding model (model pull)"),
		Args:  takes(cobra.NoArgs),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	model.AddCommand(a.modelPullCommand())
	return model
}

func (a *app) modelPullCommand() *cobra.Command {
	type outcome struct {
		Model string `json:"model"`
	}
	return &cobra.Command{
		Use:   "pull [NAME]",
		Short: a.lang.T("Download or repair an embedding model (default: embeddings.model)"),
		Args:  takes(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, err := a.modelToPull(args)
			if err != nil {
				return err
			}
			if err := a.pullModel(cmd.Context(), model); err != nil {
				return err
			}
			if _, err := daemon.Find(cmd.Context(), a.home); err == nil {
				// Asked how its model does, a server tries again one that was damaged.
				_, _ = api.Stats.Call(cmd.Context(), a.client, api.Project{Project: memory.Global})
			}
			return report(a, outcome{model}, func(outcome) { fmt.Println(a.lang.T("The model %s is in place.", oneLine(model))) })
		},
	}
}

func (a *app) modelToPull(args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	settings, err := config.Open(a.home).Load()
	if err == nil && settings.Embeddings.Model == "off" {
		err = memory.Errorf(memory.Invalid, "There is no model to download, as embeddings.model is off. To turn it on, run `jiyi config set embeddings.model %s`.", config.Default().Embeddings.Model)
	}
	return a.home.Model(settings.Embeddings.Model), err
}

// pullModel downloads a model, named as by config.Home.Model, and shows its
// progress on stderr. For a model that is in place it prints nothing.
func (a *app) pullModel(ctx context.Context, model string) error {
	var bar *progressbar.ProgressBar
	err := embeddings.Pull(ctx, config.CacheDir(), model, func(done, total int64) {
		if bar == nil {
			fmt.Fprintln(os.Stderr, a.lang.T("Downloading the model %s (%d MB)…", model, total/1e6))
			bar = downloadBar(total)
		}
		_ = bar.Set64(done) // a bar that cannot be drawn does not stop the download
	})
	if bar != nil {
		_ = bar.Clear()
	}
	return err
}

func downloadBar(total int64) *progressbar.ProgressBar {
	if !isTerminal(os.Stderr) {
		return progressbar.DefaultBytesSilent(total)
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionShowBytes(true),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
}
