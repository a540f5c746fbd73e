package main

import (
	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/verbs"
)

func (a *app) retractCommand() *cobra.Command {
	var warrant string
	cmd := &cobra.Command{
		Use: "retract ITEM... --warrant GROUNDS", Short: "Move canonical items back to provisional",
		Args: someArgs, ValidArgsFunction: a.completeItems,
		Long:    "Move canonical or push items back to provisional. What rested on them lapses, and is listed.",
		Example: `  poolgit retract canonical/tokens.md --warrant "disproved by the March incident"`,
	}
	warrantFlag(cmd, &warrant)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.write(*dryRun, func(w *verbs.Writer) (*commit.Outcome, error) { return w.Retract(args, warrant) })
	}
	return cmd
}
