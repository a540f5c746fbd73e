package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/git"
	"poolgit/internal/hook"
	"poolgit/internal/hook/install"
	"poolgit/internal/plain"
)

func (a *app) hooksCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "hooks", Short: "Install or remove the Git hooks that run the gate"}
	add := a.hooksAction("Installed", install.Local, install.Server)
	add.Use = "install"
	add.Short = "Install the gate's hooks in this clone, or on a server"
	add.Long = `Install the gate as the Git hooks prepare-commit-msg, commit-msg and pre-push. Hooks that are there
keep running. core.hooksPath is honoured, and under husky its tracked files are written.

With --server, install pre-receive and a copy of the program in a repository that is pushed to.
Gitea's and GitLab's pre-receive.d folders are used where they apply.`
	add.Example = "  poolgit hooks install\n  poolgit hooks install --server /srv/git/team.git"
	remove := a.hooksAction("Removed", install.RemoveLocal, install.RemoveServer)
	remove.Use = "uninstall"
	remove.Short = "Remove poolgit's hooks, and leave all others as they were"
	remove.Example = "  poolgit hooks uninstall"
	cmd.AddCommand(add, remove)
	return requireSubcommand(cmd)
}

// requireSubcommand makes a mistyped subcommand an error, where cobra would print help and succeed.
func requireSubcommand(cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return cmd
}

// A hooksChange installs or removes hooks, and returns the files that it changed.
type hooksChange func(*git.Repo) ([]string, error)

func (a *app) hooksAction(done string, local, server hooksChange) *cobra.Command {
	cmd := &cobra.Command{Args: cobra.NoArgs}
	dir := cmd.Flags().String("server", "", "work on the repository `REPO` that is pushed to")
	cmd.RunE = func(*cobra.Command, []string) error {
		open := a.ownRepo
		change := local
		if *dir != "" {
			open = func() (*git.Repo, error) { return git.OpenServer(a.ctx, *dir) }
			change = server
		}
		repo, err := open()
		if err != nil {
			return err
		}
		files, err := change(repo)
		if err != nil {
			return err
		}
		for _, file := range files {
			fmt.Fprintln(a.stdout, done, plain.Line(file))
		}
		if len(files) == 0 {
			fmt.Fprintln(a.stdout, "No hook of poolgit's is installed.")
		}
		if install.Replicated(repo) {
			fmt.Fprintln(a.stdout, "This is one copy in a Gitaly Cluster. Do the same on every node that has a copy.")
		}
		return nil
	}
	return cmd
}

// hookCommand is what an installed hook calls where poolgit-hook is not there.
func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use: "hook NAME [ARG...]", Short: "Run the gate as the Git hook NAME", Hidden: true, DisableFlagParsing: true,
		RunE: func(_ *cobra.Command, args []string) error {
			return exitStatus(hook.Main(a.ctx, append([]string{hook.Program}, args...), a.stdin, a.stdout, a.stderr))
		},
	}
}
