// Package hook puts the gate where Git calls it: pre-receive, pre-push, commit-msg
// and prepare-commit-msg. It also words the refusals.
//
// A verdict rests on no stored state, and a hook refuses whenever it cannot decide.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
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

// A call is one run of a hook.
type call struct {
	archive  *snapshot.Archive
	args     []string
	stdin    io.Reader
	out      io.Writer // for notices
	agent    string    // whose shell it runs in, if not a person's
	progress func(done, total int)
	staged   git.ID // the tree of a commit that goes ahead, if that is the author's own work
}

// Main runs the hook that argv names, and returns its exit status: 0 to
// accept, 1 to refuse, 2 if it could not decide.
func Main(ctx context.Context, argv []string, stdin io.Reader, stdout, stderr io.Writer) int {
	name := calledAs(argv[0])
	args := argv[1:]
	if len(args) > 0 && (name == "" || name == args[0]) {
		name, args = args[0], args[1:]
	}
	var out strings.Builder
	c := &call{args: args, stdin: stdin, out: &out, agent: provenance.AgentIn(os.Getenv)}
	c.progress = console.Progress(stderr, "judging commits")
	var run func() ([]Report, error)
	switch {
	case name == PreReceive:
		run = c.preReceive
	case name == PrePush && len(args) == 2:
		run = c.prePush
	case name == CommitMsg && len(args) == 1:
		run = c.commitMsg
	case name == PrepareCommitMsg && len(args) >= 1 && c.agent == "":
		return 0
	case name == PrepareCommitMsg && len(args) >= 1:
		run = c.prepareCommitMsg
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
	c.archive = snapshot.NewArchive(git.At(ctx, ""))
	defer c.archive.Close()
	status := c.decide(run, console.StyleFor(stderr))
	for line := range strings.Lines(out.String()) {
		if os.Getenv("GL_PROTOCOL") == "web" { // GitLab's pages show only such lines
			line = "GL-HOOK-ERR: " + line
		}
		fmt.Fprint(stderr, line)
	}
	if status == 0 && c.staged != "" {
		tellFallout(ctx, c.staged, stderr)
	}
	return status
}

func (c *call) decide(run func() ([]Report, error), style console.Style) (status int) {
	reports, err := run()
	err = cmp.Or(err, c.archive.Err())
	if errors.Is(err, errAgentApproves) {
		fmt.Fprintln(c.out, style.Bad("poolgit:"), err)
		return 1
	}
	if err != nil {
		fmt.Fprintln(c.out, style.Bad("poolgit:"), "the gate could not decide, so it refuses:", plain.Error(err))
		return 2
	}
	for _, report := range reports {
		report.Write(c.out, style)
		if report.Refuses() {
			status = 1
		}
	}
	return status
}

// judgeRange is judge for the selected commits, which it counts. Before it refuses, it makes sure that they are new.
func judgeRange(archive *snapshot.Archive, selection git.Selection, report Report) ([]Report, int, error) {
	report.Input.Commits = archive.History(selection)
	reports, err := judge(archive, report)
	if reports != nil {
		if exact := archive.OnlyNew(selection, report.Input.Commits); len(exact) < len(report.Input.Commits) {
			report.Input.Commits = exact
			reports, err = judge(archive, report)
		}
	}
	return reports, len(report.Input.Commits), err
}

// judge asks the gate about a report's input, and returns the report if there is anything to say.
func judge(archive *snapshot.Archive, report Report) ([]Report, error) {
	verdict, err := history.Judge(archive, report.Input)
	if err != nil {
		return nil, err
	}
	report.Verdict = verdict
	if len(verdict.Findings) == 0 && !report.skipsReviews() {
		return nil, nil
	}
	report.ToAgent = advice.ForAgent(provenance.AgentIn(os.Getenv), archive.PolicyOf(report.Input.Trunk))
	return []Report{report}, nil
}
