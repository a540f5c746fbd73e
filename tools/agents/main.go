// Command agents tries poolgit with the real programs of the coding agents.
//
// It installs each program at a pinned version, and has it hold a conversation with a scripted model. It checks what
// reaches that model, and what is left in the pool. A program runs with no network but loopback, as an unprivileged
// user, with an empty environment and home folder, and with a made-up key. It needs Linux, root and Node.js.
//
//	go run ./tools/agents -node DIR -packages DIR [AGENT...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"poolgit/tools/internal/kit"
)

// The options are the flags of a run.
type options struct {
	node     string // the folder that Node.js is installed in
	packages string // the folder that the agents are installed in
	bin      string // the folder of poolgit's programs
	keep     bool
}

func main() {
	var o options
	flag.StringVar(&o.node, "node", "", "the `folder` that Node.js is installed in")
	flag.StringVar(&o.packages, "packages", "", "the `folder` to install the agents in; it is reused")
	flag.StringVar(&o.bin, "bin", "", "the `folder` of poolgit's programs (default: build them)")
	flag.BoolVar(&o.keep, "keep", false, "keep each agent's files and the requests that the model got")
	stage := flag.String("stage", "", "for internal use")
	flag.Parse()
	kit.Main("agents", func() error {
		switch *stage {
		case stageEnter:
			return enter(o, flag.Arg(0), flag.Arg(1))
		case stageTalk:
			return talk(flag.Arg(0), flag.Arg(1))
		default:
			return tryAll(o, flag.Args())
		}
	})
}

// tryAll tries the named agents, or all of them.
func tryAll(o options, names []string) error {
	if o.node == "" || o.packages == "" {
		return errors.New("give -node and -packages")
	}
	if os.Geteuid() != 0 {
		return errors.New("run this as root, which it takes to isolate the agents")
	}
	for _, name := range names {
		if _, err := programNamed(name); err != nil {
			return err
		}
	}
	bin, err := kit.Programs(o.bin)
	if err != nil {
		return err
	}
	o.bin = bin
	if err := install(o); err != nil {
		return err
	}
	var failures []error
	for _, p := range programs() {
		if len(names) > 0 && !slices.Contains(names, p.name) {
			continue
		}
		err := try(o, p)
		if err != nil {
			// The programs have timeouts of their own, which a busy machine can exceed.
			fmt.Printf("%v; trying once more\n", err)
			err = try(o, p)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// try runs one agent's story in a folder and namespaces of its own.
func try(o options, p program) error {
	dir, err := os.MkdirTemp("", "poolgit-"+p.name+"-")
	if err != nil {
		return err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	if o.keep {
		fmt.Println("Keeping", dir)
	} else {
		defer os.RemoveAll(dir) //nolint:errcheck // What is left in the temporary folder does no harm.
	}
	fmt.Printf("%s@%s\n", p.npm, p.version)
	began := time.Now()
	if err := isolate(o, p.name, dir); err != nil {
		return fmt.Errorf("%s: %w", p.name, err)
	}
	fmt.Printf("  passed in %.0f s\n", time.Since(began).Seconds())
	return nil
}
