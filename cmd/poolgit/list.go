package main

import (
	"bufio"
	"cmp"
	"fmt"
	"path"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"poolgit/internal/inspect"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

func (a *app) listCommand() *cobra.Command {
	var read readFlags
	var filter inspect.Filter
	cmd := &cobra.Command{
		Use: "list [PATH...]", Short: "List items with their standing",
		ValidArgsFunction: a.completeItems,
		Long: `List items by path, each with its reliance, tier, reason and title. A PATH is a file, a folder or a glob.
An item must pass every kind of filter that is given, and one value of each. A sound push item is
listed as warranted; whether it is in scope depends on the task.`,
		Example: "  poolgit list --tier canonical --reliance consult\n  poolgit list raw/incidents --tag auth --json",
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&filter.Tiers, "tier", nil, "only items of a `TIER`: raw, provisional, canonical or push")
	flags.StringSliceVar(&filter.Reliances, "reliance", nil, "only items of a `RELIANCE`: rely or consult")
	flags.StringSliceVar(&filter.Reasons, "reason", nil, "only items with a `REASON`, such as stale or unapproved")
	flags.StringSliceVar(&filter.Tags, "tag", nil, "only items with a `TAG`")
	flags.StringArrayVar(&filter.Paths, "path", nil, "only items at `PATH`, as the arguments do")
	read.add(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		filter.Paths = append(filter.Paths, args...)
		return a.withPool(read, func(pool *standing.Pool) error {
			rows, err := inspect.List(pool, filter)
			if err != nil {
				return err
			}
			if *asJSON {
				return a.printJSON(map[string][]inspect.Row{"items": rows})
			}
			return a.printRows(rows)
		})
	}
	return cmd
}

func (a *app) printRows(rows []inspect.Row) error {
	if len(rows) == 0 {
		_, err := fmt.Fprintln(a.stderr, "No item matches.")
		return err
	}
	out := bufio.NewWriter(a.stdout)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, r := range rows {
		label := view.Item{Tier: r.Tier, Reason: r.Reason}
		name := plain.Line(r.Path)
		if r.Title+path.Ext(r.Path) != path.Base(r.Path) {
			name += " — " + r.Title
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", r.Reliance, label.Standing(), name)
	}
	return cmp.Or(table.Flush(), out.Flush())
}
