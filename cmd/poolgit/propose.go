package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

func (a *app) proposeCommand() *cobra.Command {
	var p verbs.Proposal
	cmd := &cobra.Command{
		Use: "propose (ITEM... | --text TEXT) --grounds GROUNDS", Short: "Ask a person for a promotion",
		ValidArgsFunction: a.completeItems,
		Long: `Write a provisional item that asks to be promoted, and print its path. It takes the flags of promote,
with --grounds in place of --warrant. It needs no warrant and raises nothing, so an agent may run it.

The proposal waits in the inbox, and a person grants it with promote and --warrant alone.
Secrets are redacted. A proposal that is made from a private capture is private too.`,
		Example: `  poolgit propose --text "Never print a token." --to push --scope always \
      --source "an incident" --valid-until 90d --grounds "one leaked on Monday"
  poolgit propose raw/NOTE.md --into canonical/tokens.md --grounds "measured again"`,
	}
	flags := cmd.Flags()
	shelfFlag(cmd, &p.To, "canonical", "push")
	flags.StringVar(&p.Text, "text", "", "propose a new item with `TEXT`")
	flags.StringVar(&p.Into, "into", "", "the `PATH` it would get: a new name, a folder, or an item to revise")
	termsFlags(cmd, &p.Terms)
	flags.Lookup("warrant").Hidden = true
	flags.StringVar(&p.Warrant, "grounds", "", "the `GROUNDS` on which the team should rely on it")
	flags.StringVar(&p.Title, "title", "", "the item's `TITLE`")
	flags.StringArrayVar(&p.Caveats, "caveat", nil, "a `CAVEAT` that must stay with it (may repeat)")
	keywordFlag(cmd, &p.Keywords)
	record := flags.Bool("commit", false, "commit the proposal")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if flags.Changed("warrant") {
			return errors.New("a proposal has --grounds; whoever promotes it gives the --warrant")
		}
		p.Items = args
		return a.withWriter(*dryRun, func(w *verbs.Writer) error { return a.propose(w, p, *record, *dryRun) })
	}
	return cmd
}

func (a *app) propose(w *verbs.Writer, p verbs.Proposal, record, dryRun bool) error {
	notes, err := w.Propose(p, time.Now())
	switch {
	case err != nil:
	case record:
		_, err = w.Record(notes)
	case !dryRun:
		err = verbs.Save(w.Repo, notes)
	}
	if err != nil {
		return err
	}
	var docs []*item.Doc
	for _, note := range notes {
		fmt.Fprintln(a.stdout, plain.Line(note.Path))
		a.printRemarks(note)
		docs = append(docs, item.Parse(note.Path, note.Data))
	}
	a.printNeighbours(w.Pool, docs...)
	return nil
}
