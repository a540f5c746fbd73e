package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/inspect"
	"poolgit/internal/plain"
	"poolgit/internal/textdiff"
	"poolgit/internal/verbs"
)

func (a *app) ratifyCommand() *cobra.Command {
	var terms verbs.Terms
	cmd := &cobra.Command{
		Use: "ratify PATH... --warrant GROUNDS", Short: "Repair an unwarranted change, or renew a lapsed item",
		Args: someArgs, ValidArgsFunction: a.completeItems,
		Long: `Show what has changed since each item was last checked, and commit a warrant for it as it now stands.
That repairs a change that slipped past the gate, and renews an item that went stale. No history is
rewritten. Use --dry-run to see the changes first.`,
		Example: `  poolgit ratify canonical/tokens.md --dry-run --warrant "read the new code"
  poolgit ratify canonical/tokens.md --warrant "measured again" --valid-until 90d`,
	}
	termsFlags(cmd, &terms)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.write(*dryRun, func(w *verbs.Writer) (*commit.Outcome, error) {
			outcome, err := w.Ratify(args, terms)
			if err == nil {
				a.printChanges(inspect.Accepted(w.Branch, outcome.Shown)...)
				printSome(a, outcome.Shown, func(path string) { a.printChanges(inspect.Since(w.Branch, path)...) })
				for _, edit := range outcome.Edits {
					a.printChanges(inspect.Change{
						Heading: "Uncommitted edits to " + edit.New.Path + " go with it:",
						Lines:   textdiff.Marked(edit.Old.Text, edit.New.Text),
					})
				}
			}
			return outcome, err
		})
	}
	return cmd
}

func (a *app) printChanges(changes ...inspect.Change) {
	for _, change := range changes {
		fmt.Fprintln(a.stdout, plain.Line(change.Heading))
		printSome(a, change.Lines, func(line string) { fmt.Fprintln(a.stdout, " ", plain.Short(line, 200)) })
	}
}
