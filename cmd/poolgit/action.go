package main

import (
	"os"

	"github.com/spf13/cobra"

	"poolgit/internal/action"
)

func (a *app) actionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "action", Short: "Judge a GitHub event, as the Action does", Args: cobra.NoArgs,
		Long: `Judge what a pull request, a merge group or a push lands, from inside a GitHub workflow.
It reads the runner's GITHUB_* variables, the token from INPUT_TOKEN or GITHUB_TOKEN,
and INPUT_COMMENT (true or false). The exit status is 1 if there are findings.`,
		Example: "  INPUT_COMMENT=false poolgit action",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return exitStatus(action.Run(cmd.Context(), "", os.Getenv, a.stdout))
		},
	}
}
