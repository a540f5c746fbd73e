package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

func (a *app) forgetCommand() *cobra.Command {
	var request verbs.Forgetting
	cmd := &cobra.Command{
		Use: "forget [ITEM...]", Short: "Delete captures, here and wherever you shared them",
		ValidArgsFunction: a.completeItems,
		Long: `Delete private captures and your own shared ones for good: from this clone, its search index and the
remote, where no history of them stays. A committed free file that you name goes in an ordinary commit.
What a canonical item relies on is kept, and named.

--older-than alone takes all your old captures and no committed file. With items or folders, it takes the old ones
among those.`,
		Example: "  poolgit forget raw/auto/2026-03-02-login-x7k2m9.md\n  poolgit forget --older-than 90d --dry-run",
	}
	cmd.Flags().StringVar(&request.OlderThan, "older-than", "",
		"only what was begun more than `AGE` ago, as in 90d, or before a date")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request.Items = args
		request.DryRun = *dryRun
		return a.withWriter(*dryRun, func(w *verbs.Writer) error {
			done, err := w.Forget(request)
			if err != nil {
				return err
			}
			a.printForgotten(done, *dryRun)
			if len(done.Kept) > 0 && request.OlderThan == "" {
				return commit.Refuse("%s is relied on by %s, so it was kept; retract or revise that item first",
					plain.Line(done.Kept[0].Path), plain.Line(done.Kept[0].Holder))
			}
			return nil
		})
	}
	return cmd
}

func (a *app) printForgotten(done *verbs.Forgotten, dryRun bool) {
	verb := "Forgot"
	if dryRun {
		verb = "Would forget"
	}
	list := func(paths []string, kind string) {
		for _, path := range paths {
			fmt.Fprintf(a.stdout, "%s %s (%s)\n", verb, plain.Line(path), kind)
		}
	}
	list(done.Private, "private")
	list(done.Shared, "shared")
	list(done.Uncommitted, "never committed")
	if done.Commit != nil {
		a.printOutcome(done.Commit)
	} else if len(done.Private)+len(done.Shared)+len(done.Uncommitted) == 0 {
		fmt.Fprintln(a.stdout, "Nothing was forgotten.")
	}
	for _, kept := range done.Kept {
		fmt.Fprintf(a.stdout, "Kept %s, which %s relies on\n", plain.Line(kept.Path), plain.Line(kept.Holder))
	}
	for _, note := range done.Notes {
		fmt.Fprintln(a.stdout, "Note:", plain.Line(note))
	}
}
