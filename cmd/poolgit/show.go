package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/advice"
	"poolgit/internal/console"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

func (a *app) showCommand() *cobra.Command {
	var read readFlags
	cmd := &cobra.Command{
		Use: "show ITEM", Short: "Print an item with its tier and reliance",
		Args: cobra.MatchAll(someArgs, cobra.MaximumNArgs(1)), ValidArgsFunction: a.completeItems,
		Long: `Print an item whole, below its standing. A gated item is shown as the trunk has it,
and then as it is pending here, if that differs.`,
		Example: "  poolgit show canonical/tokens.md",
	}
	read.add(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.withPool(read, func(pool *standing.Pool) error {
			versions, err := pool.Find(args[0])
			if err != nil {
				return err
			}
			items := make([]view.Item, len(versions))
			for i, it := range versions {
				items[i], err = view.Everything(pool).Describe(it)
				if err != nil {
					return err
				}
			}
			if *asJSON {
				return a.printJSON(map[string][]view.Item{"items": items})
			}
			for i, it := range items {
				if i > 0 {
					fmt.Fprintln(a.stdout)
				}
				a.printLabel(it)
				fmt.Fprintln(a.stdout)
				for line := range strings.Lines(plain.Block(it.Text)) { // quoted, so that no text can pass for a label
					fmt.Fprintln(a.stdout, strings.TrimRight("> "+line, " \n"))
				}
			}
			return nil
		})
	}
	return cmd
}

// printLabel prints all about an item but its text.
func (a *app) printLabel(it view.Item) {
	style := console.StyleFor(a.stdout)
	field := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				fmt.Fprintf(a.stdout, "  %s: %s\n", name, plain.Line(value))
			}
		}
	}
	reliance := style.Warn(string(it.Reliance))
	if it.Reliance == standing.Rely {
		reliance = style.Good(string(it.Reliance))
	}
	fmt.Fprintf(a.stdout, "%s: %s, %s (%s)\n", style.Bold(plain.Line(it.Path)), it.Tier, reliance, it.Reason)
	field("title", it.Title)
	field("description", it.Description)
	field("aliases", strings.Join(it.Aliases, ", "))
	field("keywords", strings.Join(it.Keywords, ", "))
	field("reach", string(it.Reach))
	field("because", it.Detail)
	field(a.repairLabel(), it.Repair)
	if it.Warrant.Commit != "" {
		field("warrant", it.Warrant.Grounds+" (commit "+it.Warrant.Commit.Short()+")")
		field("by", advice.Byline(it.Warrant))
	}
	if it.Pin != nil {
		field("last checked", it.Pin.Grounds+" (commit "+it.Pin.Commit.Short()+")")
	}
	field("valid until", string(it.ValidUntil))
	field("holds while", it.HoldsWhile...)
	field("watch", it.Watch...)
	field("invalidated by", it.InvalidatedBy...)
	field("caveat", it.CaveatLines()...)
}
