package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A cost is what running something took.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // bytes resident in its largest process
}

// A job is something to run, and perhaps to time.
type job func() (cost, error)

// A process is one command. It must succeed; its output goes to the null device.
type process struct {
	dir   string
	argv  []string
	env   []string
	stdin string
	quiet bool // it reports failure on standard error alone
}

func (p process) command() (*exec.Cmd, *strings.Builder) {
	cmd := exec.Command(p.argv[0], p.argv[1:]...)
	stderr := new(strings.Builder)
	cmd.Dir = p.dir
	cmd.Stderr = stderr
	cmd.Env = append(os.Environ(), p.env...)
	return cmd, stderr
}

func (p process) run() (cost, error) {
	cmd, stderr := p.command()
	if p.stdin != "" {
		cmd.Stdin = strings.NewReader(p.stdin)
	}
	start := time.Now()
	err := cmd.Run()
	if err == nil && p.quiet && stderr.Len() > 0 {
		err = errors.New("it complained")
	}
	if err != nil {
		return cost{}, fmt.Errorf("%s, in %s: %w\n%s", strings.Join(p.argv, " "), p.dir, err, stderr)
	}
	state := cmd.ProcessState
	return cost{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state)}, nil
}

// inTurn runs jobs one after another, and adds up their costs.
func inTurn(jobs ...job) job {
	return func() (sum cost, err error) {
		for _, j := range jobs {
			c, err := j()
			if err != nil {
				return sum, err
			}
			sum = cost{sum.wall + c.wall, sum.cpu + c.cpu, max(sum.peak, c.peak)}
		}
		return sum, nil
	}
}

// untimed runs jobs that only set the scene.
func untimed(jobs ...job) job {
	return func() (cost, error) {
		_, err := inTurn(jobs...)()
		return cost{}, err
	}
}

func remove(path string) job { return func() (cost, error) { return cost{}, os.RemoveAll(path) } }

func write(path, text string) job {
	return func() (cost, error) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return cost{}, err
		}
		return cost{}, os.WriteFile(path, []byte(text), 0o666)
	}
}
