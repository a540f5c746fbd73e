package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/follows"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

func (a *app) followCommand() *cobra.Command {
	var pool tiers.Follow
	options := follows.Options{Progress: a.stderr}
	cmd := &cobra.Command{
		Use:   "follow {URL --as NAME | --update [NAME...] | --stop NAME...}",
		Short: "Use another pool's rules and facts in this one",
		Long: `Copy another pool's sound gated items to canonical/NAME/ and push/NAME/, and list it in the policy.
A copy lapses once poolgit sync has seen its origin change it, withdraw it or let it lapse.
--update brings changes and retractions in one commit, and needs no --warrant.`,
		Example: `  poolgit follow https://git.example.com/acme/rules.git --as acme --warrant "company rules"
  poolgit follow git@git.example.com:acme/rules.git --as acme --ref v2 --path 'push/**' --warrant "company rules"
  poolgit follow --update
  poolgit follow --stop acme --warrant "we keep our own rules now"`,
	}
	warrantFlag(cmd, &options.Warrant)
	dryRun := dryRunFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&pool.Name, "as", "", "the `NAME` of the folders that hold the copies")
	flags.StringVar(&pool.Ref, "ref", "", "follow the branch or tag `REF` in place of the default branch")
	flags.StringArrayVar((*[]string)(&pool.Paths), "path", nil,
		"take only the items that match `GLOB` there, or with a leading ! leave them out (may repeat)")
	flags.BoolVar(&options.Overwrite, "overwrite", false, "let edits that were made to copies give way")
	update := flags.Bool("update", false, "bring the copies up to date")
	stop := flags.Bool("stop", false, "stop following, and remove the copies")
	for _, flag := range []string{"as", "ref", "path"} {
		cmd.MarkFlagsMutuallyExclusive(flag, "update", "stop")
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var verb func(*verbs.Writer) (*follows.Result, error)
		switch {
		case *update:
			verb = func(w *verbs.Writer) (*follows.Result, error) { return follows.Update(w, args, options) }
		case *stop && len(args) > 0:
			verb = func(w *verbs.Writer) (*follows.Result, error) { return follows.Stop(w, args, options) }
		case pool.Name != "" && len(args) == 1:
			pool.URL = follows.Address(args[0])
			verb = func(w *verbs.Writer) (*follows.Result, error) { return follows.Start(w, pool, options) }
		default:
			return fmt.Errorf("the form is `%s`", cmd.UseLine())
		}
		return a.withWriter(*dryRun, func(w *verbs.Writer) error {
			result, err := verb(w)
			if err != nil {
				return err
			}
			a.printFollowed(result)
			return errors.Join(result.Failures...)
		})
	}
	return cmd
}

func (a *app) printFollowed(result *follows.Result) {
	if result.Outcome != nil {
		a.printOutcome(result.Outcome)
	} else if result.Failures == nil {
		fmt.Fprintln(a.stdout, "The copies are up to date.")
	}
	for _, note := range result.Notes {
		fmt.Fprintln(a.stdout, "Note:", plain.Line(note))
	}
}
