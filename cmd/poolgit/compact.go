package main

import (
	"errors"

	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/verbs"
)

func (a *app) compactCommand() *cobra.Command {
	var k verbs.Compaction
	cmd := &cobra.Command{
		Use:   "compact ITEM... --into PATH --summary FILE",
		Short: "Replace items by a summary that keeps their sources and caveats",
		Args:  someArgs, ValidArgsFunction: a.completeItems,
		Long: `Replace items by a summary. It inherits all their sources, caveats and conditions, with the earliest
date, and lists them under replaces. Whatever named them is repointed.

It needs --warrant if an item is canonical or relied on, or if the summary is canonical.
Private captures that are compacted into auto/ stay private, and nothing is committed.`,
		Example: `  poolgit compact raw/incident/ --into provisional/incident.md --summary summary.md
  poolgit compact raw/a.md raw/b.md --into provisional/s.md --summary - --warrant "both logs reread"`,
	}
	cmd.Flags().StringVar(&k.Into, "into", "", "the summary's `PATH`")
	summary := cmd.Flags().String("summary", "", "the `FILE` that holds the summary, or - for standard input")
	cmd.Flags().BoolVar(&k.Keep, "keep", false, "keep the items, as the summary's sources")
	termsFlags(cmd, &k.Terms)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		k.Items = args
		if k.Into == "" || *summary == "" {
			return errors.New("compact needs --into PATH and --summary FILE")
		}
		k.Summary, err = a.readInput(*summary, item.MaxBytes)
		if err != nil {
			return err
		}
		err = a.write(*dryRun, func(w *verbs.Writer) (*commit.Outcome, error) { return w.Compact(k) })
		if err != nil && *summary == "-" && !*dryRun {
			repo, _ := a.repo() // without one, the text is kept elsewhere
			return verbs.Rescue(repo, k.Summary, err)
		}
		return err
	}
	return cmd
}
