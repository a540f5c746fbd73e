package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/console"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

func (a *app) searchCommand() *cobra.Command {
	var read readFlags
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Find items by relevance",
		Long: `List the items that best match some words, each with its standing and a snippet. The order
is by relevance alone. QUERY is any text, with no operators; - reads it from standard input.`,
		Example: `  poolgit search "refresh token"
  poolgit search --limit 3 --json 有効期限`,
		Args: someArgs,
	}
	limit := cmd.Flags().Int("limit", 10, "list at most `N` items")
	actor := cmd.Flags().String("actor", "", "search only what the actor `NAME` sees")
	read.add(cmd)
	asJSON := jsonFlag(cmd)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *limit < 1 {
			return errors.New("--limit must be above zero")
		}
		query, err := a.queryText(args)
		if err != nil {
			return err
		}
		return a.withPool(read, func(pool *standing.Pool) error {
			seen := view.Everything(pool)
			if *actor != "" {
				seen, err = view.Of(pool, *actor)
				if err != nil {
					return err
				}
			}
			items, err := seen.Search(query, *limit)
			if err != nil {
				return err
			}
			if *asJSON {
				return a.printJSON(map[string][]view.Item{"items": items})
			}
			return a.printHits(items)
		})
	}
	return cmd
}

func (a *app) printHits(items []view.Item) error {
	if len(items) == 0 {
		_, err := fmt.Fprintln(a.stderr, "No item matches.")
		return err
	}
	style := console.StyleFor(a.stdout)
	var out strings.Builder
	for _, it := range items {
		paint := style.Warn
		if it.Reliance == standing.Rely {
			paint = style.Good
		}
		reliance := paint(string(it.Reliance))
		path := style.Bold(plain.Line(it.Path))
		fmt.Fprintf(&out, "%s  %s: %s — %s\n    %s\n", reliance, it.Standing(), path, it.Title, it.Text)
	}
	_, err := fmt.Fprint(a.stdout, out.String())
	return err
}
