// Command yardstick is the least that a hook can do: it posts its standard input to
// the address in its argument, and prints the answer.
package main

import (
	"io"
	"log"
	"net/http"
	"os"
)

func main() {
	response, err := http.Post(os.Args[1], "application/json", os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := io.Copy(os.Stdout, response.Body); err != nil {
		log.Fatal(err)
	}
}
