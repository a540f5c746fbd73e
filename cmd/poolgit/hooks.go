package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"poolgit/internal/git"
	"poolgit/internal/hook"
	"poolgit/internal/plain"
)

func (a *app) hooksCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "hooks", Short: "Install or remove the Git hooks that run the gate", GroupID: groupSetUp}
	install := a.hooksAction("Installed", hook.Install, hook.InstallServer)
	install.Use, install.Short = "install", "Install commit-msg and pre-push here, or pre-receive on a server"
	install.Long = `Install the gate as Git hooks. Hooks that are there keep running. core.hooksPath is honoured,
and under husky its tracked files are written.

With --server, install pre-receive and a copy of the program in a repository that is pushed to.
Gitea's and GitLab's pre-receive.d folders are used where they apply.`
	install.Example = "  poolgit hooks install\n  poolgit hooks install --server /srv/git/team.git"
	uninstall := a.hooksAction("Removed", hook.Uninstall, hook.UninstallServer)
	uninstall.Use, uninstall.Short = "uninstall", "Remove poolgit's hooks, and leave all others as they were"
	uninstall.Example = "  poolgit hooks uninstall"
	cmd.AddCommand(install, uninstall)
	return requireSubcommand(cmd)
}

// requireSubcommand makes a mistyped subcommand an error, where cobra would print help and succeed.
func requireSubcommand(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return cmd
}

func (a *app) hooksAction(done string, local func(*git.Repo) ([]string, error), server func(context.Context, string) ([]string, error)) *cobra.Command {
	cmd := &cobra.Command{Args: cobra.NoArgs}
	dir := cmd.Flags().String("server", "", "work on the repository `REPO` that is pushed to")
	cmd.RunE = func(*cobra.Command, []string) error {
		var files []string
		var err error
		var repo *git.Repo
		if *dir != "" {
			files, err = server(a.ctx, *dir)
		} else if repo, err = a.repo(); err == nil {
			files, err = local(repo)
		}
		if err != nil {
			return err
		}
		for _, file := range files {
			fmt.Fprintln(a.stdout, done, plain.Line(file))
		}
		if len(files) == 0 {
			fmt.Fprintln(a.stdout, "No hook of poolgit's is installed.")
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
