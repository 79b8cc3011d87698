package cli

import (
	"io"
	"log/slog"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"gopkg.in/natefinch/lumberjack.v2"

	"jiyi/internal/daemon"
	"jiyi/web"
)

// serverGCPercent is how far the server's heap may grow between collections. Most of it is the
// tokenizer, the dictionary and the vectors, which stay, and Go's default would double that.
const serverGCPercent = 20

func (a *app) serveCommand() *cobra.Command {
	var ifFrozen bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: a.lang.T("Run the server in the foreground; other commands start it when they need it"),
		Args:  takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if ifFrozen {
				if killed, err := daemon.KillIfFrozen(cmd.Context(), a.home); !killed || err != nil {
					return err
				}
			}
			debug.SetGCPercent(serverGCPercent)
			if err := os.MkdirAll(a.home.Path("logs"), 0o700); err != nil {
				return err
			}
			file := &lumberjack.Logger{Filename: a.home.Path("logs", "server.log"), MaxSize: 2, MaxBackups: 2}
			defer file.Close()
			var log io.Writer = file
			if isTerminal(os.Stderr) {
				log = io.MultiWriter(os.Stderr, file)
			}
			return web.Serve(cmd.Context(), string(a.home), slog.New(slog.NewTextHandler(log, nil)))
		},
	}
	cmd.Flags().BoolVar(&ifFrozen, "if-frozen", false, a.lang.T("start only to replace a server that has stopped responding"))
	cmd.Flags().Lookup("if-frozen").Hidden = true
	return cmd
}
