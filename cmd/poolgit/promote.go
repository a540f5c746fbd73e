package main

import (
	"github.com/spf13/cobra"

	"poolgit/internal/verbs"
)

func (a *app) promoteCommand() *cobra.Command {
	var p verbs.Promotion
	cmd := &cobra.Command{
		Use: "promote (ITEM... | --text TEXT) --to TIER", Short: "Move items up a tier, and commit that with a warrant",
		ValidArgsFunction: a.completeItems,
		Long: `Move items up, keeping their paths below the tier, and commit them with their uncommitted sources.
Whatever names a moved item is repointed, and the sound items that rested on it are ratified.

Canonical and push need --warrant and one of --holds-while, --watch, --valid-until and --invalidated-by
(with none, it offers claims that are true now); push also needs --scope. To provisional it is
free, and an item that is relied on is copied.

A proposal needs only --warrant, since it says the rest itself.

--into an existing item revises and ratifies it. What rested on the old text lapses, and is listed.`,
		Example: `  poolgit promote provisional/tokens.md --to canonical --warrant "read the code" \
    --holds-while 'src/auth/jwt.go has tokenTTL = 15'
  poolgit promote --text "Never log tokens." --to push --scope 'path=src/**' \
      --source "security review" --warrant "agreed in review" --valid-until 90d
  poolgit promote provisional/draft.md --into canonical/tokens.md --warrant "measured again"`,
	}
	shelfFlag(cmd, &p.To, "provisional", "canonical", "push")
	cmd.Flags().StringVar(&p.Text, "text", "", "make a new item from `TEXT`")
	cmd.Flags().StringVar(&p.Into, "into", "", "the `PATH` it gets: a new name, a folder, or an item to revise")
	termsFlags(cmd, &p.Terms)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p.Items = args
		return a.withWriter(*dryRun, func(w *verbs.Writer) error {
			outcome, err := w.Promote(p)
			if err == nil {
				a.printOutcome(outcome)
				a.printNeighbours(outcome.After, gatedDocs(outcome.After, outcome.Shown...)...)
			}
			return err
		})
	}
	return cmd
}
