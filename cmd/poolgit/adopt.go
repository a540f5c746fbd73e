package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/agents/adopt"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

func (a *app) adoptCommand() *cobra.Command {
	request := adopt.Request{Warn: a.warn}
	cmd := &cobra.Command{
		Use: "adopt PATH... --to TIER", Short: "Bring the rules, records and notes that you have into the pool",
		Args: someArgs,
		Long: `Move files, or the text files of folders, into the pool and commit that: one item for each.
A rule's globs become its scope, and its old path is recorded under replaces. A record whose status
is not accepted goes to provisional. An agent that loaded a rule gets it through an export in the same commit.

Canonical and push need --warrant and one of --holds-while, --watch, --valid-until and --invalidated-by.
With --in-place the files stay as and where they are, and the policy maps them to the tier.`,
		Example: `  poolgit adopt .cursor/rules AGENTS.md --to push --warrant "in use for a year" --valid-until 180d
  poolgit adopt docs/adr --to canonical --in-place --warrant "each was reviewed"
  poolgit adopt notes --to provisional`,
	}
	shelfFlag(cmd, &request.To, "raw", "provisional", "canonical", "push")
	cmd.Flags().StringVar(&request.Into, "into", "", "the `PATH` below the tier: a folder, or a name for the one item")
	cmd.Flags().BoolVar(&request.InPlace, "in-place", false, "move nothing; add the paths to the policy's tiers")
	termsFlags(cmd, &request.Terms)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request.Paths = args
		return a.withWriter(*dryRun, func(w *verbs.Writer) error {
			report, err := adopt.Adopt(w, request)
			if err != nil {
				return err
			}
			a.printOutcome(report.Outcome)
			a.printStatuses(report.Statuses)
			a.printAdopted("Not accepted, so they stand as provisional:", report.NotAccepted)
			a.printAdopted("Left where they are:", report.Left)
			a.printAdopted("Notes:", report.Remarks)
			fmt.Fprintln(a.stdout, plain.Count(report.Adopted, "item"), "in all.")
			return nil
		})
	}
	return cmd
}

func (a *app) printAdopted(heading string, remarks []adopt.Remark) {
	if len(remarks) > 0 {
		fmt.Fprintln(a.stdout, heading)
	}
	for _, remark := range remarks {
		fmt.Fprintf(a.stdout, "  %s: %s\n", plain.Line(remark.Path), plain.Short(remark.Text, 200))
	}
}

func (a *app) printStatuses(tallies []adopt.Tally) {
	if len(tallies) > 0 {
		fmt.Fprintln(a.stdout, "Statuses read:")
	}
	for _, tally := range tallies {
		verdict := "not accepted"
		if tally.Accepted {
			verdict = "accepted"
		}
		fmt.Fprintf(a.stdout, "  %s: %s, taken as %s\n", tally.Status, plain.Count(tally.Count, "record"), verdict)
	}
}
