package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"poolgit/internal/console"
)

// A stage runs commands in view. After the first that does not go as told, it runs no more.
type stage struct {
	scratch string // hidden from the output, so that paths stay short
	dir     string
	style   console.Style
	scenes  int
	err     error
}

// A step is a command, and how it must end.
type step struct {
	argv    []string
	stdin   string
	env     []string // further settings of its environment
	refused bool     // it must exit with status 1
	shows   []string // its output must hold each of these
}

func command(argv ...string) step { return step{argv: argv} }

// byAgent runs the command as it would run in an agent's shell.
func (s step) byAgent() step {
	s.env = []string{"AI_AGENT=demo"}
	return s
}

func (s step) reading(line string) step {
	s.stdin = line
	return s
}

func (s step) showing(texts ...string) step {
	s.shows = texts
	return s
}

func (s step) refusedAs(rule string) step {
	s.refused = true
	return s.showing(rule)
}

func (s step) String() string {
	line := shellescape.QuoteCommand(slices.Concat(s.env, s.argv))
	if s.stdin != "" {
		return "echo " + shellescape.Quote(s.stdin) + " | " + line
	}
	return line
}

func (s *stage) scene(title string) {
	s.scenes++
	if s.err == nil {
		fmt.Printf("\n%s\n\n", s.style.Bold(fmt.Sprintf("%d. %s", s.scenes, title)))
	}
}

func (s *stage) cd(dir string) {
	s.dir = filepath.Join(s.dir, dir)
	if s.err == nil {
		fmt.Println(s.style.Good("$ cd " + dir))
	}
}

func (s *stage) write(path, line string) {
	if s.err == nil {
		fmt.Println(s.style.Good("$ echo " + shellescape.Quote(line) + " > " + path))
		s.err = os.WriteFile(filepath.Join(s.dir, path), []byte(line+"\n"), 0o666)
	}
}

// run echoes a step, runs it, and returns its output.
func (s *stage) run(st step) string {
	if s.err != nil {
		return ""
	}
	fmt.Println(s.style.Good("$ " + st.String()))
	cmd := exec.Command(st.argv[0], st.argv[1:]...)
	cmd.Dir = s.dir
	cmd.Stdin = strings.NewReader(st.stdin + "\n")
	cmd.Env = append(cmd.Environ(), st.env...)
	data, err := cmd.CombinedOutput()
	out := strings.ReplaceAll(string(data), s.scratch, "..")
	for line := range strings.Lines(out) {
		fmt.Println(strings.TrimRight("  "+line, " \r\n"))
	}
	switch {
	case st.refused && err == nil:
		s.err = fmt.Errorf("`%s` should have been refused", st)
	case err != nil && (!st.refused || cmd.ProcessState.ExitCode() != 1):
		s.err = fmt.Errorf("`%s`: %w", st, err)
	}
	for _, text := range st.shows {
		if s.err == nil && !strings.Contains(out, text) {
			s.err = fmt.Errorf("`%s` should have printed %q", st, text)
		}
	}
	return strings.TrimSpace(out)
}
