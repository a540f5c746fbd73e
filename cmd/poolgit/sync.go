package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/captures"
	"poolgit/internal/git"
	"poolgit/internal/hook/install"
)

func (a *app) syncCommand() *cobra.Command {
	return &cobra.Command{
		Use: "sync", Short: "Fetch what others have shared", GroupID: groupRead, Args: cobra.NoArgs,
		Long: `Fetch the captures that your team has shared, and drop those that were forgotten. They appear under
raw/shared/, and no branch or file changes. Once the hooks are installed, git fetch brings them too.`,
		Example: "  poolgit sync",
		RunE: func(*cobra.Command, []string) error {
			repo, err := a.repo()
			if err != nil {
				return err
			}
			return a.syncCaptures(repo)
		},
	}
}

func (a *app) syncCaptures(repo *git.Repo) error {
	all, err := captures.Sync(repo)
	if err != nil {
		return err
	}
	for _, news := range all {
		fmt.Fprintf(a.stdout, "%s: %d new, %d changed, %d forgotten\n",
			news.Who, news.Added, news.Changed, news.Removed)
	}
	if len(all) == 0 {
		fmt.Fprintln(a.stdout, "Nothing new has been shared.")
		return nil
	}
	return install.RenewFetch(repo)
}
