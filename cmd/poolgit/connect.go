package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"poolgit/internal/agents"
	"poolgit/internal/agents/connect"
	"poolgit/internal/agents/settings"
	"poolgit/internal/git"
	"poolgit/internal/plain"
)

func connectableNames() string { return strings.Join(agents.Names(agents.Connectable...), ", ") }

func (a *app) agentInstallCommand() *cobra.Command {
	var options settings.Options
	cmd := &cobra.Command{
		Use: "install AGENT...", Short: "Register the MCP server and the hooks in the project's settings",
		Long: `Register poolgit's MCP server and hooks in this project's settings, or bring them up to date.
All else in those files stays as it is, and a second run changes nothing. Commit them to share them.
The agents are ` + connectableNames() + `.

Claude Code's own memory is turned off for the project, and its notes become private captures.`,
		Example: "  poolgit agent install claude\n  poolgit agent install codex --actor reviewer",
	}
	cmd.Flags().StringVar(&options.Actor, "actor", "", "fix the situation to that of the actor `NAME`")
	cmd.Flags().BoolVar(&options.KeepMemory, "keep-memory", false, "leave Claude Code's own memory on")
	return a.connecting(cmd, func(repo *git.Repo, which []agents.Agent) (*connect.Plan, error) {
		return connect.Install(repo, which, options)
	})
}

func (a *app) agentUninstallCommand() *cobra.Command {
	return a.connecting(&cobra.Command{
		Use: "uninstall AGENT...", Short: "Remove poolgit from the project's settings, and leave all else",
		Example: "  poolgit agent uninstall claude",
	}, connect.Uninstall)
}

// A planner plans a change to the settings of some agents.
type planner func(*git.Repo, []agents.Agent) (*connect.Plan, error)

// connecting makes a command take the names of agents, and carry out a plan for them.
func (a *app) connecting(cmd *cobra.Command, planFor planner) *cobra.Command {
	cmd.ValidArgs = agents.Names(agents.Connectable...)
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name an agent: %s", connectableNames())
		}
		which, err := agents.ParseAmong(agents.Connectable, args...)
		if err != nil {
			return err
		}
		repo, err := a.repo()
		if err != nil {
			return err
		}
		plan, err := planFor(repo, which)
		switch {
		case err != nil:
			return err
		case len(plan.Changes) == 0:
			fmt.Fprintln(a.stdout, "Nothing to change.")
		case *dryRun:
			for _, change := range plan.Changes {
				fmt.Fprintln(a.stdout, "Would change", change.Path)
			}
		default:
			return a.applyPlan(plan)
		}
		return nil
	}
	return cmd
}

func (a *app) applyPlan(plan *connect.Plan) error {
	notes, err := plan.Apply()
	for _, note := range notes {
		fmt.Fprintln(a.stdout, "Captured", plain.Line(note.Path))
		a.printRemarks(note)
	}
	if err != nil {
		return err
	}
	for _, change := range plan.Changes {
		if change.Removes() {
			fmt.Fprintln(a.stdout, "Removed", change.Path)
		} else {
			fmt.Fprintln(a.stdout, "Wrote", change.Path)
		}
	}
	for _, remark := range plan.Remarks {
		fmt.Fprintln(a.stdout, remark)
	}
	return nil
}

// agentLines returns what `status` says of the agents.
func agentLines(states []connect.State) string {
	var out strings.Builder
	for _, s := range states {
		state := "its hook last ran here at " + s.LastRan.Format(time.DateTime)
		switch {
		case s.LastRan.IsZero() && s.Installed:
			state = "installed, but its hook has never run here"
		case s.LastRan.IsZero():
			state = "not installed"
		case !s.Installed:
			state = "not in the project's settings; " + state
		}
		fmt.Fprintf(&out, "Agent %s: %s\n", s.Agent, state)
		for _, advice := range s.Advice {
			fmt.Fprintf(&out, "  %s\n", advice)
		}
	}
	return out.String()
}
