package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/agents"
	"poolgit/internal/agents/conversation"
	"poolgit/internal/plain"
)

// warn prints one line on standard error.
func (a *app) warn(text string) { fmt.Fprintln(a.stderr, "poolgit:", plain.Line(text)) }

func (a *app) agentCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "agent", Short: "Connect a coding agent to the pool"}
	cmd.AddCommand(a.agentInstallCommand(), a.agentUninstallCommand(), a.agentHookCommand())
	return requireSubcommand(cmd)
}

// agentHookCommand always succeeds, because an agent takes exit status 2 as an order to block its user.
func (a *app) agentHookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "hook", Short: "Answer an agent's hook event from standard input",
		Long: `Read one hook event as JSON, and answer with what its conversation lacks: corrections to what it
was given, the standing rules in scope, and the best matches for a prompt. A compaction summary or a
finished conversation is kept as a private capture.
Any failure is one line on standard error, and the exit status is always 0.`,
		Example: `  echo '{"hook_event_name": "UserPromptSubmit", "prompt": "why do tokens expire?"}'` +
			" | poolgit agent hook",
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
