package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/action"
	"poolgit/internal/advice"
	"poolgit/internal/commit"
	"poolgit/internal/hook/install"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

func (a *app) initCommand() *cobra.Command {
	var in verbs.Init
	cmd := &cobra.Command{
		Use: "init [DIR]", Short: "Start a pool in this repository", Args: cobra.MaximumNArgs(1),
		Long: `Write the policy and the four folders, commit them, and install the local hooks.
The files that agents load by themselves, such as AGENTS.md, are gated from then on, with what they import.

The folders go in DIR, or at the repository root. Without DIR it stops if one of them exists.

With --github it also commits a workflow that runs the Action, and sets how pull requests land: as
--landing says, or else as the history shows. In a repository that has a pool, it commits only those.`,
		Example: "  poolgit init\n  poolgit init context --warrant \"agreed at the team meeting\"\n" +
			"  poolgit init --github --action OWNER/REPO@REF --landing squash",
	}
	warrantFlag(cmd, &in.Warrant)
	dryRun := dryRunFlag(cmd)
	landing := cmd.Flags().String("landing", "", "`HOW` work reaches the trunk: push, merge or squash")
	cmd.Flags().BoolVar(&in.AgentsMayWarrant, "agents-may-warrant", false,
		"let an agent's warrant count without a person")
	github := cmd.Flags().Bool("github", false, "also write a workflow for the GitHub Action")
	location := cmd.Flags().String("action", "",
		"where the workflow finds the Action, as `OWNER/REPO@REF`; it has no public address yet")
	updates := cmd.Flags().Bool("follow-updates", false,
		"with --github, add a daily job that opens a pull request with the updates of followed pools")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		in.Dir = strings.Join(args, "")
		in.Landing = tiers.Landing(strings.ToLower(*landing))
		if !slices.Contains([]tiers.Landing{"", tiers.LandByPush, tiers.LandByMerge, tiers.LandBySquash}, in.Landing) {
			return fmt.Errorf("--landing is %q; write push, merge (for rebase merging too) or squash", *landing)
		}
		return a.withWriterIn(a.ownRepo, commit.Options{DryRun: *dryRun, Starts: true}, func(w *verbs.Writer) error {
			if *github || *location != "" || *updates {
				if err := planGitHub(w, &in, *location, *updates); err != nil {
					return err
				}
			}
			return a.runInit(w, in, *dryRun)
		})
	}
	return cmd
}

// planGitHub adds the workflows, and the landing that the history shows.
func planGitHub(w *verbs.Writer, in *verbs.Init, location string, updates bool) error {
	branch, err := w.Repo.Branch() // Where there is no commit yet, this will be the trunk.
	if err != nil {
		return err
	}
	workflow, err := action.Workflow(location, cmp.Or(w.Pool.Trunk.Name, branch, "main"))
	if err != nil {
		return err
	}
	in.Files = map[string][]byte{action.WorkflowFile: workflow}
	if updates {
		in.Files[action.FollowWorkflowFile] = action.FollowWorkflow(location)
		if w.Head().File(action.WorkflowFile).Exists() {
			delete(in.Files, action.WorkflowFile)
		}
	}
	in.UsualLanding, err = action.UsualLanding(w.Repo, w.Pool.Tip)
	return err
}

func (a *app) runInit(w *verbs.Writer, in verbs.Init, dryRun bool) error {
	outcome, err := w.Init(in)
	if err != nil {
		return err
	}
	a.printOutcome(outcome)
	a.printSurfaces(outcome.After)
	if dryRun {
		return nil
	}
	files, err := install.Local(w.Repo)
	if err != nil {
		return fmt.Errorf("the pool is committed, but its hooks are missing (run `poolgit hooks install`): %w", err)
	}
	for _, file := range files {
		fmt.Fprintln(a.stdout, "Installed", plain.Line(file))
	}
	promotion := promoteStep
	if advice.ForAgent(w.Agent, outcome.After.Policy) {
		promotion = proposeStep
	}
	fmt.Fprintf(a.stdout, nextSteps, fmt.Sprintf(promotion, plain.Line(outcome.After.Policy.Folder(tiers.Raw))))
	if in.Files[action.WorkflowFile] != nil {
		fmt.Fprintf(a.stdout, "\n"+action.SetUp, outcome.After.Policy.Landing)
	}
	if in.Files[action.FollowWorkflowFile] != nil {
		fmt.Fprint(a.stdout, "\n"+action.FollowSetUp)
	}
	return nil
}

// The step after a capture, for a person and for an agent.
const (
	promoteStep = `poolgit promote %s/NOTE.md --to canonical --warrant "why it holds" --valid-until 90d`
	proposeStep = `poolgit propose %s/NOTE.md --grounds "why it holds" --valid-until 90d`
)

const nextSteps = `
Next:
  echo "What we saw" | poolgit capture --title "A first note"     write freely
  %s
  poolgit compile "a question"                                    see what an agent is given
  poolgit hooks install --server PATH/TO/REPO.git                 enforce the gate on your server
`

func (a *app) printSurfaces(pool *standing.Pool) {
	var surfaces []string
	for _, it := range pool.Surfaces {
		if it.Place.Surface {
			surfaces = append(surfaces, it.Path)
		}
	}
	if surfaces != nil {
		fmt.Fprintln(a.stdout, "Agents load these files by themselves, so changing them now needs a warrant:")
		printSome(a, surfaces, func(path string) { fmt.Fprintln(a.stdout, " ", plain.Line(path)) })
	}
}
