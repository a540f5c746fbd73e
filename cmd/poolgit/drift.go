package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/claims/citation"
	"poolgit/internal/console"
	"poolgit/internal/inspect"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

func (a *app) driftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "drift [PATH...]", Short: "List the paths, names and tasks that Markdown cites and the code has lost",
		Long: `List the citations that were true when they were written and are not on the trunk now, each with the
commit that broke it and the new name where Git shows one. A citation is a path, a name in code or a task,
given in a code span, a link or a shell block. What never existed, such as an example, is not listed.

It needs no pool. Without a PATH it reads the agents' files and the gated items; a PATH is any Markdown
file or a folder of them. It exits with status 1 if a citation is broken.`,
		Example: `  poolgit drift
  poolgit drift README.md docs
  poolgit drift --at HEAD    # this branch, not the trunk`,
	}
	at := cmd.Flags().String("at", "", "read text and code from `REV` in place of the trunk")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		repo, err := a.ownRepo()
		if err != nil {
			return err
		}
		drift, err := inspect.DriftOf(repo, names, standing.Options{At: *at, Progress: a.stderr})
		if err != nil {
			return err
		}
		if *asJSON {
			err = a.printJSON(drift)
		} else {
			a.printDrift(drift, len(names) > 0)
		}
		if drift.Hidden > 0 {
			fmt.Fprintf(a.stderr, "poolgit: this shallow clone hides the history of %s that the code lacks; "+
				"run `git fetch --unshallow` to tell the broken from the examples\n",
				plain.Count(drift.Hidden, "citation"))
		}
		if err == nil && len(drift.Broken) > 0 {
			return errFindings
		}
		return err
	}
	return cmd
}

func (a *app) printDrift(d *inspect.Drift, named bool) {
	style := console.StyleFor(a.stdout)
	if d.Files == 0 && !named {
		fmt.Fprintln(a.stdout, "No agent's file, such as AGENTS.md, is committed here. "+
			"Name any Markdown to check it: poolgit drift README.md docs")
		return
	}
	where := "at " + d.Tip.Short()
	if d.TrunkName != "" && d.TrunkName != d.Tip.Short() {
		where = "on " + plain.Line(d.TrunkName)
	}
	var out strings.Builder
	files := 0
	for i, b := range d.Broken {
		if i == 0 || d.Broken[i-1].Path != b.Path {
			files++
		}
		place := plain.Line(b.Path) + ":" + strconv.Itoa(b.Line)
		fmt.Fprintf(&out, "%s  %s\n", style.Bold(place), fateOf(b, style))
		// Neighbours that one commit broke share its line.
		if i+1 < len(d.Broken) && d.Broken[i+1].Path == b.Path && d.Broken[i+1].Commit == b.Commit {
			continue
		}
		commit := d.Commits[b.Commit]
		fmt.Fprintf(&out, "    by %s on %s: %s\n\n",
			b.Commit.Short(), commit.Date, plain.Line(plain.Short(commit.Subject, 72)))
	}
	if len(d.Broken) == 0 {
		fmt.Fprintf(&out, "%s in %s %s.\n", style.Good("No broken citations"), plain.Count(d.Files, "file"), where)
	} else {
		fmt.Fprintf(&out, "%s in %d of %s %s.\n",
			style.Warn(plain.Count(len(d.Broken), "broken citation")), files, plain.Count(d.Files, "file"), where)
	}
	if len(d.Broken) > 0 && d.Pooled {
		out.WriteString("Correct the text, or accept it as it is: poolgit ratify PATH --warrant GROUNDS\n")
	}
	fmt.Fprint(a.stdout, out.String())
}

func fateOf(b citation.Broken, style console.Style) string {
	name := style.Bad(plain.Line(b.Name))
	if b.Kind == citation.Task {
		name = "the task " + name
	}
	if b.Suggestion == "" {
		return name + " is gone"
	}
	return name + " is now " + style.Good(plain.Line(b.Suggestion))
}
