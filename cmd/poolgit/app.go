package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// An app is one run of the program. -C has changed the working directory by the
// time that a command runs.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
}

// repo opens the repository whose pool applies in the working directory.
func (a *app) repo() (*git.Repo, error) { return standing.Home(a.ctx, "") }

// ownRepo opens the repository that holds the working directory, even a submodule with no pool.
func (a *app) ownRepo() (*git.Repo, error) { return git.Open(a.ctx, "") }

// readFlags choose the trunk and the day for which a pool is read.
type readFlags struct{ at, now string }

func (f *readFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "read gated items from `REV` in place of the trunk")
	cmd.Flags().StringVar(&f.now, "now", "", "judge expiry as on `DATE`")
}

// withPool opens the pool of the working directory for the length of a command.
func (a *app) withPool(flags readFlags, run func(*standing.Pool) error) error {
	options := standing.Options{At: flags.at, Progress: a.stderr}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	if flags.now != "" {
		options.Now, err = item.ParseDate(flags.now)
		if err != nil {
			return fmt.Errorf("--now: %w", err)
		}
	}
	pool, err := standing.Open(repo, options)
	if err != nil {
		return err
	}
	defer pool.Close()
	return run(pool)
}

// someArgs answers a command without arguments with its usage.
func someArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("an argument is missing; the form is `%s`", cmd.UseLine())
	}
	return nil
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func (a *app) printJSON(value any) error {
	text, err := plain.JSON(value)
	if err == nil {
		_, err = io.WriteString(a.stdout, text)
	}
	return err
}

// completeItems offers the pool's items to the shell.
func (a *app) completeItems(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var paths []cobra.Completion
	err := a.withPool(readFlags{}, func(pool *standing.Pool) error {
		for _, it := range pool.Items {
			if strings.HasPrefix(it.Path, typed) && plain.Line(it.Path) == it.Path {
				paths = append(paths, it.Path)
			}
		}
		return nil
	})
	if err != nil || paths == nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return paths, cobra.ShellCompDirectiveNoFileComp
}
