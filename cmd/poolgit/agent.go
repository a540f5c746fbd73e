package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/agents"
	"poolgit/internal/agents/conversation"
	"poolgit/internal/agents/settings"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/worktree"
)

// warn prints one line on standard error.
func (a *app) warn(text string) { fmt.Fprintln(a.stderr, "poolgit:", plain.Line(text)) }

func (a *app) agentCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "agent", Short: "Connect a coding agent to the pool", GroupID: groupAgents}
	var actor string
	install := a.settingsCommand(func(repo *git.Repo, which []agents.Agent) ([]settings.Change, error) {
		policy, err := worktree.Policy(repo)
		if err == nil {
			_, err = policy.Actor(actor)
		}
		if err != nil {
			return nil, err
		}
		return settings.Install(repo.Dir, which, actor)
	})
	install.Use, install.Short = "install AGENT...", "Register the MCP server and the hooks in the project's settings"
	install.Long = `Register poolgit's MCP server and hooks in this project's settings for ` + strings.Join(agents.Names(agents.All...), ", ") + `.
All else in those files stays as it is, and a second run changes nothing. Commit them to share them.`
	install.Example = "  poolgit agent install claude\n  poolgit agent install codex --actor reviewer"
	install.Flags().StringVar(&actor, "actor", "", "fix the situation to that of the actor `NAME`")
	uninstall := a.settingsCommand(func(repo *git.Repo, which []agents.Agent) ([]settings.Change, error) {
		return settings.Uninstall(repo.Dir, which)
	})
	uninstall.Use, uninstall.Short = "uninstall AGENT...", "Remove poolgit from the project's settings, and leave all else"
	uninstall.Example = "  poolgit agent uninstall claude"
	cmd.AddCommand(install, uninstall, a.agentHookCommand())
	return requireSubcommand(cmd)
}

func (a *app) settingsCommand(plan func(*git.Repo, []agents.Agent) ([]settings.Change, error)) *cobra.Command {
	cmd := &cobra.Command{ValidArgs: agents.Names(agents.All...)}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name an agent: %s", strings.Join(agents.Names(agents.All...), ", "))
		}
		which, err := agents.Parse(args...)
		if err != nil {
			return err
		}
		repo, err := a.repo()
		if err != nil {
			return err
		}
		changes, err := plan(repo, which)
		if err == nil && len(changes) == 0 {
			fmt.Fprintln(a.stdout, "Nothing to change.")
		}
		for _, change := range changes {
			done := "Wrote"
			if *dryRun {
				done = "Would change"
			} else if err := change.Apply(); err != nil {
				return err
			} else if change.Removes() {
				done = "Removed"
			}
			fmt.Fprintln(a.stdout, done, change.Path)
		}
		return err
	}
	return cmd
}

// agentHookCommand always succeeds, because an agent takes exit status 2 as an order to block its user.
func (a *app) agentHookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "hook", Short: "Answer an agent's hook event from standard input",
		Long: `Read one hook event as JSON, and answer with what its conversation lacks: corrections to what it
was given, the standing rules in scope, and the best matches for a prompt. A compaction summary or a
finished conversation is kept as a private capture.
Any failure is one line on standard error, and the exit status is always 0.`,
		Example:           `  echo '{"hook_event_name": "UserPromptSubmit", "prompt": "why do tokens expire?"}' | poolgit agent hook`,
		PersistentPreRunE: func(*cobra.Command, []string) error { return nil }, // answerEvent applies -C
	}
	hook := conversation.Hook{Saved: a.printRemarks}
	cmd.Flags().StringVar(&hook.Actor, "actor", "", "cut slices for the actor `NAME`")
	agent := cmd.Flags().String("agent", string(agents.Claude), "answer in the form that `AGENT` reads")
	wait := cmd.Flags().Bool("wait", false, "save even a large transcript before returning")
	cmd.SetFlagErrorFunc(a.forgive)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*wait {
			hook.Later = []string{"agent", "hook", "--wait"}
		}
		return a.forgive(cmd, a.answerEvent(cmd, args, hook, *agent))
	}
	return cmd
}

// forgive prints an error as one line, and ends the command with status 0.
func (a *app) forgive(_ *cobra.Command, err error) error {
	if err != nil {
		a.warn(strings.Join(strings.Fields(err.Error()), " "))
	}
	return exitStatus(0)
}

func (a *app) answerEvent(cmd *cobra.Command, args []string, hook conversation.Hook, agent string) (err error) {
	debug.SetTraceback("crash") // what cannot be recovered then ends by a signal, not with status 2
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if err := cobra.NoArgs(cmd, args); err != nil {
		return err
	}
	if err := cmd.Root().PersistentPreRunE(cmd, args); err != nil {
		return err
	}
	which, err := agents.ParseAmong(agents.Connectable, agent)
	if err != nil {
		return err
	}
	hook.Agent = which[0]
	answer, err := hook.Handle(a.ctx, a.stdin)
	if answer == nil {
		return err
	}
	return a.printJSON(answer)
}
