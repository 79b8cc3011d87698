// Command jiyi gives coding agents long-term memory.
package main

import (
	"os"

	"jiyi/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
