package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"poolgit/internal/version"
)

// The groups in which help lists the commands.
const (
	groupSetUp  = "setup"
	groupWrite  = "write"
	groupRead   = "read"
	groupAgents = "agents"
)

func (a *app) root() *cobra.Command {
	var dirs []string
	root := &cobra.Command{
		Use:   "poolgit",
		Short: "Keep the context of AI agents in Git, behind a gate",
		Long: `poolgit keeps the notes, logs, decisions and rules that AI agents read as Markdown in Git.
Anyone may write to raw/ and provisional/. A change to canonical/ or push/ needs a warrant.
Every item that an agent is given says whether it may be relied on.

Exit status: 0 fine, 1 refused or findings, 2 could not run.`,
		Example: `  poolgit init
  echo "Tokens last 15 minutes." | poolgit capture --title "Token lifetime"
  poolgit promote raw/NOTE.md --to canonical --warrant "load test passed" --valid-until 90d
  poolgit compile "how long do tokens last?"`,
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			for _, dir := range dirs {
				if err := os.Chdir(dir); err != nil && dir != "" {
					return fmt.Errorf("-C: %w", err)
				}
			}
			return nil
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.PersistentFlags().StringArrayVarP(&dirs, "directory", "C", nil, "run as if started in `DIR`")
	root.AddGroup(
		&cobra.Group{ID: groupSetUp, Title: "Set up:"},
		&cobra.Group{ID: groupWrite, Title: "Write:"},
		&cobra.Group{ID: groupRead, Title: "Read:"},
		&cobra.Group{ID: groupAgents, Title: "Agents:"},
	)

	root.AddCommand(a.hooksCommand(), a.leaveCommand(), a.hookCommand(), a.checkCommand(), a.actionCommand())
	root.AddCommand(a.initCommand(), a.captureCommand(), a.promoteCommand())
	root.AddCommand(a.compactCommand(), a.retractCommand(), a.ratifyCommand())
	root.AddCommand(a.approveCommand(), a.keysCommand(), a.shareCommand(), a.syncCommand(), a.forgetCommand())
	root.AddCommand(a.proposeCommand(), a.reviewCommand(), a.inboxCommand(), a.listCommand(), a.siteCommand())
	root.AddCommand(a.followCommand())
	root.AddCommand(a.compileCommand(), a.searchCommand())
	root.AddCommand(a.showCommand(), a.whyCommand(), a.statusCommand(), a.driftCommand())
	root.AddCommand(a.agentCommand(), a.mcpCommand(), a.exportCommand(), a.adoptCommand())

	return root
}
