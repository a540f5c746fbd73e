package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/agents"
	"poolgit/internal/agents/export"
	"poolgit/internal/commit"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export [AGENT...]", Short: "Write the push items into the files that agents load",
		ValidArgs: agents.Names(agents.All...),
		Long: `Write the push items as they would stand if this branch landed, and commit them: marked blocks in
AGENTS.md for codex and other readers of that file, and scoped rules for claude, cursor and copilot.
A rule that has lapsed or is in conflict is marked as one to check first.

Exports that exist are always refreshed. If none exists and none is named, all four are written.
From then on every warranted writing command keeps them current.`,
		Example: "  poolgit export cursor codex --warrant \"these are our standing rules\"\n  poolgit export --check",
	}
	var warrant string
	warrantFlag(cmd, &warrant)
	check := cmd.Flags().Bool("check", false, "change nothing, and exit with status 1 if an export is not current")
	remove := cmd.Flags().Bool("remove", false, "take the exports away")
	asJSON := jsonFlag(cmd)
	dryRun := dryRunFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("check", "remove")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		named, err := agents.Parse(args...)
		switch {
		case err != nil:
			return err
		case *check:
			return a.withPool(readFlags{}, func(pool *standing.Pool) error {
				return a.checkExports(pool, named, *asJSON)
			})
		case *asJSON:
			return errors.New("--json goes with --check")
		}
		return a.withWriter(*dryRun, func(w *verbs.Writer) (err error) {
			var outcome *commit.Outcome
			if *remove {
				outcome, err = export.Remove(w, named, warrant)
			} else {
				outcome, err = export.Write(w, named, warrant, a.warn)
			}
			if err == nil && outcome == nil {
				fmt.Fprintln(a.stdout, "Nothing to change.")
			} else if err == nil {
				a.printOutcome(outcome)
			}
			return err
		})
	}
	return cmd
}

func (a *app) checkExports(pool *standing.Pool, named []agents.Agent, asJSON bool) error {
	report, err := export.Check(pool, named...)
	if err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		a.warn(warning)
	}
	switch {
	case asJSON:
		err = a.printJSON(report)
	case len(report.Agents) == 0:
		fmt.Fprintln(a.stdout, "Nothing is exported.")
	case report.Current():
		fmt.Fprintln(a.stdout, "The exports are current.")
	default:
		a.printOutdated(report)
	}
	if err == nil && !report.Current() {
		return errFindings
	}
	return err
}

func (a *app) printOutdated(report export.Report) {
	if report.Problem != "" {
		fmt.Fprintln(a.stdout, "The exports are not known to be current:", plain.Line(report.Problem))
		return
	}
	fmt.Fprintln(a.stdout, "These exports are not current:")
	printSome(a, report.Outdated, func(path string) { fmt.Fprintf(a.stdout, "  %s\n", plain.Line(path)) })
	fmt.Fprintf(a.stdout, "  repair: %s\n", report.Repair)
}
