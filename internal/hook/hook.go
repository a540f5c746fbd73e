// Package hook puts the gate where Git calls it: pre-receive, pre-push, commit-msg
// and prepare-commit-msg. It also words the refusals.
//
// A verdict rests on no stored state, and a hook refuses whenever it cannot decide.
package hook

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/console"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/version"
)

// Program is the name of the hook binary.
const Program = "poolgit-hook"

// The hooks.
const (
	PreReceive = "pre-receive"
	PrePush    = "pre-push"
	CommitMsg  = "commit-msg"

	PrepareCommitMsg = "prepare-commit-msg"
)

const usage = `usage: poolgit-hook pre-receive
       poolgit-hook pre-push REMOTE URL
       poolgit-hook commit-msg FILE
       poolgit-hook prepare-commit-msg FILE [SOURCE [COMMIT]]

The poolgit gate as a Git hook. Copied into a hooks folder under one of those
names, it acts by that name.
`

// Called reports whether a program of that name is being run as a hook.
func Called(program string) bool { return calledAs(program) != "" || baseName(program) == Program }

func baseName(program string) string {
	name, _, _ := strings.Cut(filepath.Base(program), ".")
	return name
}

// calledAs returns the hook that a program stands for by its name, or by its folder as in pre-receive.d.
func calledAs(program string) string {
	for _, name := range []string{baseName(program), baseName(filepath.Dir(program))} {
		if slices.Contains([]string{PreReceive, PrePush, CommitMsg, PrepareCommitMsg}, name) {
			return name
		}
	}
	return ""
}

// Main runs the hook that argv names, and returns its exit status: 0 to
// accept, 1 to refuse, 2 if it could not decide.
func Main(ctx context.Context, argv []string, stdin io.Reader, stdout, stderr io.Writer) int {
	name, args := calledAs(argv[0]), argv[1:]
	if len(args) > 0 && (name == "" || name == args[0]) {
		name, args = args[0], args[1:]
	}
	var run func(*snapshot.Archive) ([]Report, error)
	var staged git.ID
	progress := console.Progress(stderr, "judging commits")
	switch {
	case name == PreReceive:
		run = func(a *snapshot.Archive) ([]Report, error) { return preReceive(a, stdin, progress) }
	case name == PrePush && len(args) == 2:
		run = func(a *snapshot.Archive) ([]Report, error) { return prePush(a, args[0], args[1], stdin, progress) }
	case name == CommitMsg && len(args) == 1:
		run = func(a *snapshot.Archive) ([]Report, error) { return commitMsg(a, args[0], &staged) }
	case name == PrepareCommitMsg && len(args) >= 1:
		return 0
	case name == "--version":
		fmt.Fprintln(stdout, Program, version.String())
		return 0
	case name == "--help" || name == "-h":
		fmt.Fprint(stdout, usage)
		return 0
	default:
		fmt.Fprint(stderr, usage)
		return 2
	}
	var out strings.Builder
	status := decide(ctx, run, &out, console.StyleFor(stderr))
	for line := range strings.Lines(out.String()) {
		if os.Getenv("GL_PROTOCOL") == "web" { // GitLab's pages show only such lines
			line = "GL-HOOK-ERR: " + line
		}
		fmt.Fprint(stderr, line)
	}
	if status == 0 && staged != "" {
		tellFallout(ctx, staged, stderr)
	}
	return status
}

func decide(ctx context.Context, run func(*snapshot.Archive) ([]Report, error), out io.Writer, style console.Style) (status int) {
	archive := snapshot.NewArchive(git.At(ctx, ""))
	defer archive.Close()
	reports, err := run(archive)
	if err == nil {
		err = archive.Err()
	}
	if err != nil {
		fmt.Fprintf(out, "%s the gate could not decide, so it refuses: %s\n", style.Bad("poolgit:"), plain.Error(err))
		return 2
	}
	for _, report := range reports {
		if report.Write(out, style); report.Refuses() {
			status = 1
		}
	}
	return status
}

// judgeRange is judge for the selected commits, which it counts. Before it refuses, it makes sure that they are new.
func judgeRange(archive *snapshot.Archive, selection git.Selection, in gate.Input, report Report) (reports []Report, commits int, err error) {
	in.Commits = archive.History(selection)
	if reports, err = judge(archive, in, report); reports != nil {
		if exact := archive.OnlyNew(selection, in.Commits); len(exact) < len(in.Commits) {
			in.Commits = exact
			reports, err = judge(archive, in, report)
		}
	}
	return reports, len(in.Commits), err
}

// judge asks the gate, and returns a report if there is anything to say.
func judge(archive *snapshot.Archive, in gate.Input, report Report) ([]Report, error) {
	verdict, err := gate.Judge(archive, in)
	if err != nil || len(verdict.Findings) == 0 {
		return nil, err
	}
	report.Input, report.Verdict = in, verdict
	return []Report{report}, nil
}
