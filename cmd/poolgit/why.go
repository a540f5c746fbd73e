package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/console"
	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

func (a *app) whyCommand() *cobra.Command {
	var read readFlags
	cmd := &cobra.Command{
		Use: "why ITEM", Short: "Explain an item: its warrants, its lineage and what rests on it",
		Args: cobra.MatchAll(someArgs, cobra.MaximumNArgs(1)), ValidArgsFunction: a.completeItems,
		Long: `Print an item's warrants, its lineage through promotions and compactions, the caveats that were
lost on the way, and what rests on it. A file that was removed in commit C is at git show C~:PATH.`,
		Example: "  poolgit why canonical/tokens.md\n  poolgit why canonical/tokens.md --mermaid",
	}
	read.add(cmd)
	asJSON := jsonFlag(cmd)
	mermaid := cmd.Flags().Bool("mermaid", false, "draw the lineage as a Mermaid flowchart")
	cmd.MarkFlagsMutuallyExclusive("json", "mermaid")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.withPool(read, func(pool *standing.Pool) error {
			e, err := inspect.Why(pool, view.Everything(pool), args[0])
			switch {
			case err != nil:
			case *asJSON:
				err = a.printJSON(e)
			case *mermaid:
				_, err = io.WriteString(a.stdout, e.Mermaid())
			default:
				a.printExplanation(e)
			}
			return err
		})
	}
	return cmd
}

func (a *app) printExplanation(e *inspect.Explanation) {
	a.printLabel(e.Item)
	if e.Pending {
		fmt.Fprintln(a.stdout, "  Another version is pending on this branch or in the work tree.")
	}
	printSection(a, "Warrants", e.History, func(s inspect.Step) string {
		line := fmt.Sprintf("%s %s: %s", s.Commit.Short(), s.Change, cmp.Or(s.Grounds, "no warrant"))
		if s.Pin {
			line += " [pin]"
		}
		return line
	})
	printSection(a, "Came from", e.Lineage, describeLink)
	printSection(a, "Caveats lost on the way", e.LostCaveats, func(c standing.Caveat) string {
		return c.Text + " (" + c.Source + ")"
	})
	printSection(a, "Neighbours", e.Neighbours, describeQuote)
	printSection(a, "What rests on it", e.Dependants, func(d inspect.Dependant) string {
		if d.Via != e.Path {
			return fmt.Sprintf("%s (%s), through %s", d.Path, d.Reason, d.Via)
		}
		return fmt.Sprintf("%s (%s)", d.Path, d.Reason)
	})
}

func printSection[T any](a *app, heading string, rows []T, describe func(T) string) {
	var out strings.Builder
	if len(rows) > 0 {
		fmt.Fprintf(&out, "\n%s\n", console.StyleFor(a.stdout).Bold(heading))
	}
	for _, row := range rows {
		fmt.Fprintf(&out, "  %s\n", plain.Line(describe(row)))
	}
	fmt.Fprint(a.stdout, out.String())
}

func describeLink(l inspect.Link) string {
	const deepest = 20
	indent := strings.Repeat("  ", min(l.Depth, deepest)-1)
	labels := map[string]string{item.KeySources: "source ", item.KeyReplaces: "replaces "}
	line := indent + labels[l.Via] + l.Name
	switch {
	case l.Tier == "":
		return line
	case l.Reason == standing.FreeTier:
		return fmt.Sprintf("%s (%s)", line, l.Tier)
	case l.Reason != "":
		return fmt.Sprintf("%s (%s, %s)", line, l.Tier, l.Reason)
	case l.Kept != "":
		return fmt.Sprintf("%s (%s, kept in %s)", line, l.Tier, l.Kept)
	case l.Removed == "":
		return fmt.Sprintf("%s (%s; no item now, and no removal of it is in this clone's history)", line, l.Tier)
	case l.Grounds == "":
		return fmt.Sprintf("%s (%s, removed in %s)", line, l.Tier, l.Removed.Short())
	}
	return fmt.Sprintf("%s (%s, removed in %s: %s)", line, l.Tier, l.Removed.Short(), l.Grounds)
}
