package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/console"
	"poolgit/internal/hook/install"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
)

func (a *app) shareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "share ITEM...", Short: "Publish private captures to the team, with no commit on any branch",
		Args: someArgs, ValidArgsFunction: a.completeItems,
		Long: `Redact private captures or free notes again, and push them to a ref of your own under refs/poolgit/
on the remote. Everyone who can read the repository can then read them, as raw items under raw/shared/.

It lists what will leave the machine, and in a terminal it asks first. --dry-run prints the whole text.`,
		Example: "  poolgit share raw/auto/2026-03-02-login-x7k2m9.md --dry-run\n  poolgit share provisional/auto/",
	}
	dryRun := dryRunFlag(cmd)
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.withPool(readFlags{}, func(pool *standing.Pool) error {
			offers, err := verbs.Offers(pool, args)
			if err != nil {
				return err
			}
			remote, err := captures.RemoteOf(pool.Archive.Store, pool.Policy)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Everyone who can read %s will be able to read:\n", plain.Line(remote.Name))
			texts := make([]captures.Text, len(offers))
			for i, offer := range offers {
				a.printOffer(offer, *dryRun)
				texts[i] = offer.Text
			}
			if *dryRun {
				return nil
			}
			if !*yes && !a.agrees("Share?") {
				return commit.Refuse("nothing was shared")
			}
			paths, err := remote.Share(texts)
			if err != nil {
				return err
			}
			printSome(a, paths, func(path string) { fmt.Fprintln(a.stdout, "Shared as", plain.Line(path)) })
			return install.RenewFetch(pool.Repo)
		})
	}
	return cmd
}

// previewLines is how much of each item is shown before it is shared.
const previewLines = 3

func (a *app) printOffer(offer verbs.Offer, whole bool) {
	lines := slices.Collect(plain.FilledLines(item.Parse(offer.Name, offer.Data).Body))
	fmt.Fprintf(a.stdout, "  %s: %s", plain.Line(offer.Path), plain.Count(len(lines), "line"))
	if offer.Secrets > 0 {
		fmt.Fprintf(a.stdout, ", with %s redacted", plain.Count(offer.Secrets, "secret"))
	}
	fmt.Fprintln(a.stdout)
	if whole {
		for line := range strings.Lines(plain.Block(string(plain.Decode(offer.Data)))) {
			fmt.Fprintln(a.stdout, "    |", strings.TrimSuffix(line, "\n"))
		}
		return
	}
	for _, line := range lines[:min(len(lines), previewLines)] {
		fmt.Fprintln(a.stdout, "    |", plain.Short(string(line), 100))
	}
}

// agrees asks a question if a person is there to answer. If none is, having run the command is the answer.
func (a *app) agrees(question string) bool {
	if !console.Terminal(a.stdin) || !console.Terminal(a.stdout) {
		return true
	}
	return a.saysYes(question)
}
