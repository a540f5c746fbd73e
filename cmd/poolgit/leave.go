package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/leave"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

const afterLeaving = `
The items stay where they are, as plain files. What is left to do:
  git push                                              the server's hook can stay on for this
  poolgit hooks uninstall --server PATH/TO/REPO.git     or the server goes on asking for warrants
  poolgit leave                                         in every other clone, after it has pulled
If your host requires poolgit's check, drop that requirement before you merge.
`

func (a *app) leaveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "leave", Short: "Stop using poolgit, and keep the rules as plain files",
		Args: cobra.NoArgs,
		Long: `Write the push items as plain rule files for each agent that has an export or is connected, or else in
AGENTS.md. The same commit removes the policy, the workflow and poolgit's part of the agents' settings.
Then remove this clone's hooks, settings and cache. No item and no capture is deleted.

In a clone that has pulled that commit, it only does the second part, and needs no warrant.`,
		Example: "  poolgit leave --warrant \"agreed at the team meeting\" --dry-run",
	}
	var warrant string
	warrantFlag(cmd, &warrant)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		if a.agent() != "" && !*dryRun {
			return commit.Refuse("leaving takes the gate away, so it is a person's decision; ask one to run it")
		}
		var outcome *commit.Outcome
		err := a.withWriter(*dryRun, func(w *verbs.Writer) (err error) {
			outcome, err = leave.Repository(w, warrant)
			if err == nil && outcome != nil {
				a.printOutcome(outcome)
			}
			return err
		})
		if err != nil {
			return err
		}
		if *dryRun {
			fmt.Fprintln(a.stdout, "Would take poolgit out of this clone's hooks and settings.")
			return nil
		}
		if err := a.leaveClone(); err != nil {
			return fmt.Errorf("this clone still has parts of poolgit; run `poolgit leave` again: %w", err)
		}
		if outcome != nil {
			fmt.Fprint(a.stdout, afterLeaving)
		}
		return nil
	}
	return cmd
}

func (a *app) leaveClone() error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	changed, err := leave.Clone(repo)
	for _, file := range changed {
		fmt.Fprintln(a.stdout, "Took poolgit out of", plain.Line(file))
	}
	if err == nil && len(changed) == 0 {
		fmt.Fprintln(a.stdout, "This clone has no hook or setting of poolgit's.")
	}
	if dir := captures.Dir(repo); disk.Exists(dir) {
		fmt.Fprintln(a.stdout, "Your private captures are kept, as plain files, in", plain.Line(dir))
	}
	return err
}
