// Command bench times every command through each interface, on generated
// repositories of many shapes, beside Git or ripgrep doing the nearest job.
// It prints Markdown tables, and its progress on standard error.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"poolgit/tools/bench/pools"
	"poolgit/tools/internal/kit"
)

var groups = [][]pools.Shape{pools.Sizes, pools.Histories, pools.Contents, pools.Approvals}

type options struct {
	shapes, commands         string
	dir, documents, programs string
	generate                 string
	budget                   time.Duration
}

func main() {
	var o options
	cache, _ := os.UserCacheDir() // without one, the repositories go in the current folder
	flag.StringVar(&o.shapes, "shapes", "all", "the shapes to run on, with commas between their `NAMES`")
	flag.StringVar(&o.commands, "commands", "", "run only the commands whose names match `REGEXP`")
	flag.StringVar(&o.documents, "documents", "", "the `DIR` of real Markdown files for the shape documents")
	flag.StringVar(&o.dir, "dir", filepath.Join(cache, "poolgit-bench"), "keep the generated repositories in `DIR`")
	flag.StringVar(&o.programs, "programs", "", "time the programs in `DIR`, and build none")
	flag.StringVar(&o.generate, "generate", "", "only write the one shape of -shapes to `DIR`, as a bare repository")
	flag.DurationVar(&o.budget, "time", time.Second, "repeat each command for this long")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/bench [flags]")
		flag.PrintDefaults()
		fmt.Fprintln(os.Stderr, "shapes:")
		for _, shape := range slices.Concat(groups...) {
			fmt.Fprintf(os.Stderr, "  %-10s %s\n", shape.Name, shape.About)
		}
	}
	flag.Parse()
	kit.Main("bench", o.run)
}

func (o *options) run() error {
	shapes, err := o.chosenShapes()
	if err != nil {
		return err
	}
	if o.generate != "" {
		return pools.Generate(shapes[0], o.generate, o.documents)
	}
	wanted, err := regexp.Compile(o.commands)
	if err != nil {
		return fmt.Errorf("-commands: %w", err)
	}
	if err := o.prepare(); err != nil {
		return err
	}
	var table table
	for _, shape := range shapes {
		s, err := openSite(o, shape)
		if err != nil {
			return fmt.Errorf("prepare the shape %s: %w", shape.Name, err)
		}
		for _, t := range s.trials(shape) {
			if !wanted.MatchString(t.name) {
				continue
			}
			r, err := t.run(s, o.budget)
			if err != nil {
				return fmt.Errorf("%s, on the shape %s: %w", t.name, shape.Name, err)
			}
			fmt.Fprintf(os.Stderr, "%-10s %-36s %-30s CPU %-8s baseline %s\n",
				shape.Name, t.name, r, duration(r.cpu), duration(r.baseline))
			table.add(t, shape.Name, r)
		}
	}
	table.print(os.Stdout)
	return nil
}

// trials returns all that can be timed on a shape. Writing under keys would time the signing program.
func (s *site) trials(shape pools.Shape) []trial {
	reading := slices.Concat(s.gateTrials(), s.readingTrials(), s.agentTrials())
	if shape.Signed {
		return reading
	}
	return slices.Concat(reading, s.writingTrials(), s.sharingTrials())
}

func (o *options) chosenShapes() ([]pools.Shape, error) {
	all := slices.Concat(groups...)
	if o.shapes == "all" {
		return slices.DeleteFunc(all, func(s pools.Shape) bool { return s.Documents && o.documents == "" }), nil
	}
	var chosen []pools.Shape
	for name := range strings.SplitSeq(o.shapes, ",") {
		i := slices.IndexFunc(all, func(s pools.Shape) bool { return s.Name == name })
		switch {
		case i < 0:
			return nil, fmt.Errorf("there is no shape %q; -help lists them", name)
		case all[i].Documents && o.documents == "":
			return nil, errors.New("the shape documents needs -documents DIR")
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// prepare builds the programs and puts them on PATH.
func (o *options) prepare() error {
	if _, err := exec.LookPath("rg"); err != nil {
		return errors.New("install ripgrep, which is the baseline for searching")
	}
	bin, err := kit.Programs(o.programs)
	if err != nil {
		return err
	}
	o.dir, err = filepath.Abs(o.dir)
	if err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(o.dir, 0o777), kit.Isolate(o.dir, bin))
}
