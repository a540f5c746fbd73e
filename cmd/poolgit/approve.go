package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/advice"
	"poolgit/internal/commit"
	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/verbs"
)

func (a *app) approveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "approve [PATH...]", Short: "Read what awaits a person, and approve it",
		ValidArgsFunction: a.completeItems,
		Long: `Show what awaits approval on this branch, as a difference from the last approved text, with its grounds.
Then ask, and commit the approval. Where the policy has keys, the approval is signed with your SSH key.

An approval is a person's word, so it is refused in an agent's shell. By itself it renews nothing.`,
		Example: "  poolgit approve\n  poolgit approve canonical/tokens.md --yes",
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask; needed where there is no terminal")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if a.agent() != "" && !*dryRun {
			return commit.Refusal(advice.OnlyPeopleApprove)
		}
		return a.withWriter(*dryRun, func(w *verbs.Writer) error {
			questions, err := w.Questions(args)
			if err != nil {
				return err
			}
			if len(questions) == 0 {
				fmt.Fprintln(a.stdout, "Nothing awaits approval.")
				return nil
			}
			if *dryRun {
				a.printQuestions(w, questions)
				return nil
			}
			return a.approve(w, questions, *yes)
		})
	}
	return cmd
}

func (a *app) approve(w *verbs.Writer, questions []verbs.Question, yes bool) error {
	own, others, err := w.Answerable(questions)
	if err != nil {
		return err
	}
	a.printQuestions(w, own)
	if err := w.Pool.Archive.Err(); err != nil {
		return err
	}
	if !yes {
		if err := a.confirm("Approve " + plain.Count(len(own), "change") + "?"); err != nil {
			return err
		}
	}
	outcome, err := w.Approve(own)
	if err != nil {
		return err
	}
	a.printOutcome(outcome)
	printSection(a, "Left for others", others, func(q verbs.Question) string { return q.Path + ": " + q.String() })
	return nil
}

// printQuestions prints each change whole, since a person is about to vouch for it.
func (a *app) printQuestions(w *verbs.Writer, questions []verbs.Question) {
	style := console.StyleFor(a.stdout)
	var docs []*item.Doc
	for _, q := range questions {
		heading := q.Path
		if q.Squashed {
			heading += " (as a squash of this branch would change it)"
		}
		fmt.Fprintf(a.stdout, "%s: %s\n", style.Bold(plain.Line(heading)), plain.Line(q.String()))
		for _, grounds := range q.Grounds {
			fmt.Fprintln(a.stdout, "  grounds:", plain.Line(grounds))
		}
		for _, line := range inspect.Difference(w.Pool.Archive, q.Statement) {
			paint := style.Warn
			if strings.HasPrefix(line, "+") {
				paint = style.Good
			}
			fmt.Fprintln(a.stdout, " ", paint(plain.Block(line)))
		}
		fmt.Fprintln(a.stdout)
		if w.Policy.Place(q.Path).GatedItem() && q.After.IsFile() && len(docs) < listed {
			docs = append(docs, w.Pool.Archive.Doc(git.File{Path: q.Path, Entry: q.After}))
		}
	}
	a.printNeighbours(w.Pool, docs...)
}

// confirm asks a question on the terminal, and returns a refusal unless the answer is yes.
func (a *app) confirm(question string) error {
	if !console.Interactive(a.stdin) {
		return commit.Refuse("there is no terminal to ask in, so nothing was written; read the above, and add --yes")
	}
	if !a.saysYes(question) {
		return commit.Refuse("nothing was approved")
	}
	return nil
}

// saysYes asks a question, and reports whether the answer is yes. The end of the input is a no.
func (a *app) saysYes(question string) bool {
	fmt.Fprint(a.stdout, question+" [y/N] ")
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n')
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// agent returns the name of the agent in whose shell the program runs, or nothing in a person's.
func (a *app) agent() string { return provenance.AgentIn(os.Getenv) }

// repairLabel is the word before a command that repairs something. An agent is not to run it.
func (a *app) repairLabel() string {
	if a.agent() != "" {
		return "ask a person to run"
	}
	return "repair"
}
