// Command hook builds poolgit-hook: the gate alone, as a Git hook.
package main

import (
	"context"
	"os"

	"poolgit/internal/heap"
	"poolgit/internal/hook"
)

func main() {
	heap.StartLarge()
	os.Exit(hook.Main(context.Background(), os.Args, os.Stdin, os.Stdout, os.Stderr))
}
