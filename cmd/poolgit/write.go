package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/advice"
	"poolgit/internal/agents/export"
	"poolgit/internal/commit"
	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// listed is how many paths of one kind a command's report spells out.
const listed = 20

func dryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().BoolP("dry-run", "n", false, "say what would happen, and change nothing")
}

func warrantFlag(cmd *cobra.Command, warrant *string) {
	cmd.Flags().StringVar(warrant, "warrant", "", "the `GROUNDS` for the change, recorded in its commit")
}

// termsFlags adds the flags with which an item is warranted.
func termsFlags(cmd *cobra.Command, t *verbs.Terms) {
	warrantFlag(cmd, &t.Warrant)
	flags := cmd.Flags()
	flags.StringArrayVar(&t.Sources, "source", nil,
		"a `SOURCE`: a file or folder in the pool, a URL or plain words (may repeat)")
	flags.StringVar(&t.ValidUntil, "valid-until", "", "it holds through `DATE`, or for some days as in 90d")
	flags.StringArrayVar(&t.HoldsWhile, "holds-while", nil,
		"it holds while `CLAIM` is true: 'PATH has TEXT', 'PATH lacks TEXT' or 'PATH exists' (may repeat)")
	flags.StringArrayVar(&t.Watch, "watch", nil,
		"it goes stale when `GLOB`, or one definition as in FILE#NAME, changes on the trunk (may repeat)")
	flags.BoolVar(&t.ToCome, "to-come", false, "the files of the conditions that match none are still to come")
	flags.StringArrayVar(&t.InvalidatedBy, "invalidated-by", nil,
		"an `EVENT` that would end it, for a reader to judge (may repeat)")
	flags.StringArrayVar(&t.Scope, "scope", nil,
		"a push item's `SCOPE`: always, path=GLOB, actor=NAME or tag=NAME (may repeat)")
}

// A shelfValue is a --to flag.
type shelfValue struct {
	shelf   *tiers.Shelf
	choices []string
}

func shelfFlag(cmd *cobra.Command, shelf *tiers.Shelf, choices ...string) {
	cmd.Flags().Var(shelfValue{shelf, choices}, "to", "the `TIER` it goes to: "+strings.Join(choices, ", "))
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("to", complete) // It fails only for a flag that does not exist.
}

func (v shelfValue) Type() string { return "tier" }

func (v shelfValue) String() string {
	if *v.shelf == tiers.Outside {
		return ""
	}
	return v.shelf.String()
}

func (v shelfValue) Set(name string) error {
	*v.shelf = tiers.ShelfNamed(name)
	if *v.shelf == tiers.Outside {
		return fmt.Errorf("expected one of %s%s", strings.Join(v.choices, ", "), plain.Suggest(name, v.choices, 1))
	}
	return nil
}

// withWriter gives a command the pool to itself.
func (a *app) withWriter(dryRun bool, run func(*verbs.Writer) error) error {
	return a.withWriterIn(a.repo, commit.Options{DryRun: dryRun}, run)
}

func (a *app) withWriterIn(
	open func() (*git.Repo, error), options commit.Options, run func(*verbs.Writer) error,
) error {
	repo, err := open()
	if err != nil {
		return err
	}
	options.Progress = a.stderr
	options.Extend = export.Keep(a.warn)
	w, err := verbs.Begin(repo, options)
	if err != nil {
		return err
	}
	defer w.Close()
	return run(w)
}

// write runs a verb and reports its outcome.
func (a *app) write(dryRun bool, verb func(*verbs.Writer) (*commit.Outcome, error)) error {
	return a.withWriter(dryRun, func(w *verbs.Writer) error {
		outcome, err := verb(w)
		if err == nil {
			a.printOutcome(outcome)
		}
		return err
	})
}

func (a *app) printOutcome(o *commit.Outcome) {
	style := console.StyleFor(a.stdout)
	heading := "Committed " + o.Commit.Short() + ":"
	switch {
	case o.Private && o.DryRun:
		heading = "Would keep private, with no commit:"
	case o.Private:
		heading = "Kept private, with no commit:"
	case o.DryRun:
		heading = "Would commit:"
	}
	fmt.Fprintln(a.stdout, style.Bold(heading), plain.Line(provenance.Subject(o.Message)))
	printSome(a, o.Files, func(f commit.Touched) { fmt.Fprintf(a.stdout, "  %-8s %s\n", f.Kind, plain.Line(f.Path)) })
	printSome(a, o.Ratified, func(path string) { fmt.Fprintf(a.stdout, "  ratified %s\n", plain.Line(path)) })
	for _, note := range o.Notes {
		fmt.Fprintln(a.stdout, "Note:", plain.Line(note))
	}
	printSome(a, o.Shown, func(path string) {
		it := o.After.Settled(path)
		switch place := o.After.Policy.Place(path); {
		case it != nil && o.Pending:
			fmt.Fprintf(a.stdout, "%s: consult (pending); once it is on the trunk: %s\n",
				plain.Line(path), verdict(style, it))
		case it != nil:
			a.printStanding(o.After, it)
		case place.Free():
			fmt.Fprintf(a.stdout, "%s: %s, consult (tier)\n", plain.Line(path), place.Shelf)
		}
	})
	if len(o.Lapsed) > 0 {
		fmt.Fprintln(a.stdout, style.Warn("These rested on what changed, and lapse:"))
		for _, it := range o.Lapsed {
			a.printStanding(o.After, it)
		}
	}
}

func printSome[T any](a *app, values []T, show func(T)) {
	for _, value := range values[:min(len(values), listed)] {
		show(value)
	}
	if len(values) > listed {
		fmt.Fprintf(a.stdout, "  and %d more\n", len(values)-listed)
	}
}

// printStanding prints an item's standing, and the command that repairs it.
func (a *app) printStanding(pool *standing.Pool, it *standing.Item) {
	fmt.Fprintf(a.stdout, "%s: %s\n", plain.Line(it.Path), verdict(console.StyleFor(a.stdout), it))
	if repair := advice.Command(pool.Repairs(it)...); repair != "" {
		fmt.Fprintf(a.stdout, "  %s: %s\n", a.repairLabel(), repair)
	}
}

// verdict words an item's tier, reliance and reason.
func verdict(style console.Style, it *standing.Item) string {
	switch {
	case it.Reason == standing.Warranted && it.Reach() == tiers.ReachPush && !it.Facts.Meta.Scope.Declared():
		return fmt.Sprintf("canonical push, %s (%s)", style.Warn("consult"), standing.ScopeUnknown)
	case it.Reason == standing.Warranted && it.Reach() == tiers.ReachPush:
		scope := plain.Line(it.Facts.Meta.Scope.String())
		return fmt.Sprintf("canonical push, %s when in scope (%s)", style.Good("rely"), scope)
	case it.Reason == standing.Warranted:
		return fmt.Sprintf("canonical, %s (%s)", style.Good("rely"), it.Reason)
	case advice.Explain(it.Cause) == "":
		return fmt.Sprintf("%s, %s (%s)", it.Tier(), style.Warn("consult"), it.Reason)
	}
	cause := plain.Line(advice.Explain(it.Cause))
	return fmt.Sprintf("%s, %s (%s: %s)", it.Tier(), style.Warn("consult"), it.Reason, cause)
}
