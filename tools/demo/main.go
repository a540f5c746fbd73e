// Command demo builds both programs and shows the main job in a scratch folder,
// against a server with the real hook. It fails if a step does not go as told.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"poolgit/internal/console"
	"poolgit/tools/internal/kit"
)

func main() {
	programs := flag.String("programs", "", "run the programs in `DIR`, and build none")
	keep := flag.Bool("keep", false, "leave the scratch folder, to look around in")
	flag.Parse()
	kit.Main("demo", func() error { return run(*programs, *keep) })
}

func run(programs string, keep bool) error {
	bin, err := kit.Programs(programs)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "poolgit-demo-")
	if err != nil {
		return err
	}
	if keep {
		defer fmt.Println("The server and the clone are in", scratch)
	} else {
		defer os.RemoveAll(scratch) //nolint:errcheck // a temporary folder
	}
	scratch, err = filepath.EvalSymlinks(scratch)
	if err != nil {
		return err
	}
	if err := kit.Isolate(scratch, bin); err != nil {
		return err
	}
	s := &stage{scratch: scratch, dir: scratch, style: console.StyleFor(os.Stdout)}
	play(s)
	if s.err != nil {
		return s.err
	}
	fmt.Printf("\nEvery step went as told. The programs are in %s.\n", bin)
	fmt.Println("Put them on your PATH, and run `poolgit drift` in a repository of your own.")
	return nil
}
