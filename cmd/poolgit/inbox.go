package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/console"
	"poolgit/internal/inbox"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
	"poolgit/internal/view"
)

func (a *app) inboxCommand() *cobra.Command {
	var read readFlags
	cmd := &cobra.Command{
		Use: "inbox [--dismiss PATH...]", Short: "List what needs a person, the most harmful first",
		ValidArgsFunction: a.completeItems,
		Long: `List what needs a person, each with its evidence and the command that settles it: changes that await
a warrant or an approval, conflicts, what has lapsed or soon will, broken citations, and proposals.

Three kinds are guesses from the words alone, and change no reliance: possible-conflict, recurring and
duplicate. --dismiss commits a note that hides one for the whole team until one of its texts changes.`,
		Example: "  poolgit inbox\n  poolgit inbox --dismiss canonical/a.md canonical/b.md",
	}
	read.add(cmd)
	asJSON := jsonFlag(cmd)
	dismiss := cmd.Flags().Bool("dismiss", false, "hide the guess about the paths that follow")
	for _, reading := range []string{"json", "at", "now"} {
		cmd.MarkFlagsMutuallyExclusive("dismiss", reading)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *dismiss != (len(args) > 0) {
			return errors.New("paths and --dismiss go together, as in `poolgit inbox --dismiss PATH...`")
		}
		if *dismiss {
			return a.write(false, func(w *verbs.Writer) (*commit.Outcome, error) { return w.Dismiss(args) })
		}
		return a.withPool(read, func(pool *standing.Pool) error {
			entries, err := inbox.Of(pool, view.Everything(pool))
			if err != nil {
				return err
			}
			if *asJSON {
				return a.printJSON(map[string][]inbox.Entry{"entries": entries})
			}
			return a.printInbox(entries)
		})
	}
	return cmd
}

func (a *app) printInbox(entries []inbox.Entry) error {
	style := console.StyleFor(a.stdout)
	var out strings.Builder
	guesses := false
	for _, e := range entries {
		guesses = guesses || e.Kind.Guess()
		fmt.Fprintf(&out, "%s  %s\n  %s\n", style.Warn(string(e.Kind)), style.Bold(e.Subject()), plain.Line(e.Why))
		for _, quote := range e.Evidence {
			fmt.Fprintf(&out, "  > %s\n", quote.Text)
		}
		if a.agent() != "" {
			out.WriteString("  ask a person to run: " + e.Command + "\n\n")
		} else {
			out.WriteString("  " + e.Command + "\n\n")
		}
	}
	switch {
	case len(entries) == 0:
		out.WriteString("Nothing needs a person.\n")
	case a.agent() != "":
		fmt.Fprintf(&out, "%d in all. A person settles them with `poolgit review`.\n", len(entries))
	case guesses:
		fmt.Fprintf(&out, "%d in all. `poolgit review` walks through them; ", len(entries))
		fmt.Fprintln(&out, "`poolgit inbox --dismiss PATH...` hides a wrong guess.")
	default:
		fmt.Fprintf(&out, "%d in all. `poolgit review` walks through them.\n", len(entries))
	}
	_, err := fmt.Fprint(a.stdout, out.String())
	return err
}
