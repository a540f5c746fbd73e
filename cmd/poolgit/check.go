package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/console"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/hook"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check [RANGE]", Short: "Judge commits as the server would",
		Args: cobra.MaximumNArgs(1),
		Long: `Apply the gate to a range of commits. By default that is what HEAD adds to the upstream trunk,
or with none, all history. The exit status is 1 if there are findings.`,
		Example: "  poolgit check\n  poolgit check origin/main..HEAD --json",
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		repo, err := a.ownRepo()
		if errors.Is(err, git.ErrNoWorkTree) { // the gate needs none
			repo, err = git.OpenBare(a.ctx)
		}
		if err != nil {
			return err
		}
		archive := snapshot.NewArchive(repo)
		defer archive.Close()
		progress := console.Progress(a.stderr, "judging commits")
		reports, commits, err := hook.Check(archive, strings.Join(args, ""), progress)
		if err != nil {
			return err
		}
		findings := []gate.Finding{}
		for _, report := range reports {
			findings = append(findings, report.Verdict.Findings...)
			if !*asJSON {
				report.Write(a.stdout, console.StyleFor(a.stdout))
			}
		}
		if *asJSON {
			err = a.printJSON(map[string][]gate.Finding{"findings": findings})
		} else if len(findings) == 0 {
			fmt.Fprintf(a.stdout, "No findings in %s.\n", plain.Count(commits, "commit"))
		}
		if err == nil && len(findings) > 0 {
			return errFindings
		}
		return err
	}
	return cmd
}
