package main

import (
	"os"

	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/console"
	"poolgit/internal/review"
)

func (a *app) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use: "review", Short: "Walk through the inbox, one key for each decision",
		Args: cobra.NoArgs,
		Long: `Show each entry of the inbox with its text, its evidence, its neighbours and any difference. One key
promotes, approves, ratifies, compacts, retracts, edits, dismisses or skips it, by running the ordinary command.

Where changes land by pull request, it moves to a new branch before its first commit, and ends with the
command that opens one. It needs a terminal and a person.`,
		Example: "  poolgit review",
		RunE: func(*cobra.Command, []string) error {
			if a.agent() != "" {
				return commit.Refuse("review is for a person, and this is an agent's shell; " +
					"`poolgit inbox` lists what awaits them")
			}
			if !console.Interactive(a.stdin) || !console.Terminal(a.stdout) {
				return commit.Refuse("review needs a terminal; " +
					"`poolgit inbox` lists the same entries, each with its command")
			}
			repo, err := a.repo()
			if err != nil {
				return err
			}
			program, err := os.Executable()
			if err != nil {
				return err
			}
			return review.Run(repo, program, a.stdin, a.stdout)
		},
	}
}
