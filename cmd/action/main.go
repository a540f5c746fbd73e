// Command action is `poolgit action` alone. The GitHub Action builds it on every run, so it links little.
package main

import (
	"context"
	"os"

	"poolgit/internal/action"
)

func main() {
	os.Exit(action.Run(context.Background(), "", os.Getenv, os.Stdout))
}
