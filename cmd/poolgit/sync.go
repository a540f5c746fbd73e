package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/captures"
	"poolgit/internal/follows"
	"poolgit/internal/git"
	"poolgit/internal/hook/install"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

func (a *app) syncCommand() *cobra.Command {
	return &cobra.Command{
		Use: "sync", Short: "Fetch what others have shared, and the followed pools",
		Args: cobra.NoArgs,
		Long: `Fetch the captures that your team has shared, and drop those that were forgotten. They appear under
raw/shared/, and no branch or file changes. Once the hooks are installed, git fetch brings them too.

It also fetches the pools that the policy follows. A copy whose original has changed or lapsed then lapses here.`,
		Example: "  poolgit sync",
		RunE: func(*cobra.Command, []string) error {
			repo, err := a.repo()
			if err != nil {
				return err
			}
			return a.sync(repo)
		},
	}
}

func (a *app) sync(repo *git.Repo) error {
	here, err := standing.Locate(repo, "")
	if err != nil {
		return err
	}
	defer here.Close()
	following := follows.StartSync(here, a.stderr)
	sharedErr := a.syncCaptures(here.Archive.Store)
	followed, err := following.Finish()
	failures := []error{err}
	if len(followed) == 0 || !errors.Is(sharedErr, captures.ErrNoRemote) {
		failures = append(failures, sharedErr)
	}
	for _, update := range followed {
		switch {
		case update.Err != nil:
			failures = append(failures, update.Err)
		case !update.Changed:
			fmt.Fprintf(a.stdout, "The pool %s has not moved.\n", update.Name)
		case update.Behind == 0:
			fmt.Fprintf(a.stdout, "The pool %s is at %s, and its copies are up to date.\n",
				update.Name, update.Commit.Short())
		default:
			fmt.Fprintf(a.stdout, "The pool %s is at %s, and differs in %s; run `poolgit follow --update`.\n",
				update.Name, update.Commit.Short(), plain.Count(update.Behind, "item"))
		}
	}
	return errors.Join(failures...)
}

func (a *app) syncCaptures(store *git.Store) error {
	all, err := captures.Sync(store)
	if err != nil {
		return err
	}
	for _, update := range all {
		fmt.Fprintf(a.stdout, "%s: %d new, %d changed, %d forgotten\n",
			update.Who, update.Added, update.Changed, update.Removed)
	}
	if len(all) == 0 {
		fmt.Fprintln(a.stdout, "Nothing new has been shared.")
		return nil
	}
	return install.RenewFetch(store.Repo)
}
