package main

import (
	"github.com/spf13/cobra"

	"poolgit/internal/agents/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	s := mcp.Server{Saved: a.printRemarks}
	cmd := &cobra.Command{
		Use: "mcp", Args: cobra.NoArgs,
		Short: "Serve the pool to an agent over standard input and output",
		Long: `Serve the tools compile, search, show, why and capture over the Model Context Protocol.
Through them an agent cannot warrant, claim grounds, write outside the free tiers or read outside the pool.
"poolgit agent install" registers this command with an agent.`,
		Example: "  poolgit mcp --actor reviewer",
	}
	cmd.Flags().StringVar(&s.Actor, "actor", "", "bound every tool by the situation of the actor `NAME`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		repo, err := a.repo()
		if err != nil {
			return err
		}
		s.Repo = repo
		return s.Serve(cmd.Context(), a.stdin, a.stdout)
	}
	return cmd
}
