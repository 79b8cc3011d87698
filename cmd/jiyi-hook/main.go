// Command jiyi-hook is `jiyi hook` and nothing else, so it starts several times as fast.
// The server that it starts is the jiyi in the same folder.
package main

import (
	"os"

	"jiyi/internal/daemon"
	"jiyi/internal/hook"
)

func main() {
	daemon.UseSibling("jiyi")
	hook.Run(os.Args[1:])
}
