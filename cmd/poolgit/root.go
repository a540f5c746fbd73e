package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"poolgit/internal/version"
)

// Help lists the commands in the order in which they are added.
func init() { cobra.EnableCommandSorting = false }

func (a *app) root() *cobra.Command {
	var dirs []string
	root := &cobra.Command{
		Use:   "poolgit",
		Short: "Keep the context of AI agents in Git, behind a gate",
		Long: `poolgit keeps the notes, logs, decisions and rules that AI agents read as Markdown in Git.
Anyone may write to raw/ and provisional/. A change to canonical/ or push/ needs a warrant, which states
its grounds, and a person's approval. Every item that an agent is given says whether it may be relied on.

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
	a.addCommands(root)
	return root
}

// addCommands adds every command, in the groups that help shows.
func (a *app) addCommands(root *cobra.Command) {
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Start with these",
		a.driftCommand(), a.initCommand(), a.agentCommand(), a.captureCommand(), a.promoteCommand(), a.inboxCommand())
	group("Decide what agents rely on",
		a.reviewCommand(), a.proposeCommand(), a.approveCommand(), a.ratifyCommand(), a.retractCommand(),
		a.compactCommand())
	group("Read the pool",
		a.statusCommand(), a.compileCommand(), a.searchCommand(), a.listCommand(), a.showCommand(), a.whyCommand(),
		a.siteCommand())
	group("Share and exchange",
		a.shareCommand(), a.syncCommand(), a.forgetCommand(), a.followCommand(), a.adoptCommand(), a.exportCommand())
	group("Set up and enforce",
		a.hooksCommand(), a.keysCommand(), a.checkCommand(), a.actionCommand(), a.mcpCommand(), a.leaveCommand())
	root.AddCommand(a.hookCommand())
}
