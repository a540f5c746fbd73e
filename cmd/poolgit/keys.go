package main

import (
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/commit"
	"poolgit/internal/verbs"
)

func (a *app) keysCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "keys", Short: "Add or remove the keys that sign approvals"}
	add, change := a.keyCommand((*verbs.Writer).AddKey)
	add.Use = "add NAME [FILE]"
	add.Short = "List a person's SSH key in the policy"
	add.Long = "List a person's SSH public key in the policy, and commit that. " +
		`Without FILE it is the key that you sign with.
From the first key on, every change to what agents rely on needs an approver's signature.`
	add.Example = "  poolgit keys add alice\n  poolgit keys add bob bob.pub"
	add.Flags().BoolVar(&change.Replace, "replace", false, "remove the person's other keys")
	remove, _ := a.keyCommand((*verbs.Writer).RemoveKey)
	remove.Use = "remove NAME [FILE]"
	remove.Short = "Take a person's keys, or the one in FILE, out of the policy"
	remove.Example = "  poolgit keys remove bob --warrant \"left the team\""
	cmd.AddCommand(add, remove)
	return requireSubcommand(cmd)
}

type keyVerb func(*verbs.Writer, verbs.KeyChange) (*commit.Outcome, error)

func (a *app) keyCommand(verb keyVerb) (*cobra.Command, *verbs.KeyChange) {
	change := new(verbs.KeyChange)
	cmd := &cobra.Command{Args: cobra.MatchAll(someArgs, cobra.MaximumNArgs(2))}
	warrantFlag(cmd, &change.Warrant)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		change.Name = args[0]
		change.File = strings.Join(args[1:], "")
		return a.write(*dryRun, func(w *verbs.Writer) (*commit.Outcome, error) { return verb(w, *change) })
	}
	return cmd, change
}
