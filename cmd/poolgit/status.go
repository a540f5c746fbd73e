package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/agents/connect"
	"poolgit/internal/concern"
	"poolgit/internal/console"
	"poolgit/internal/inspect"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

func (a *app) statusCommand() *cobra.Command {
	var read readFlags
	cmd := &cobra.Command{
		Use: "status", Short: "Count the items, and list all that needs attention",
		Args: cobra.NoArgs,
		Long: "Count the items by tier and reach. " +
			`List all that is pending, unwarranted, unapproved, lapsed or about to expire,
each with the command that repairs it; the files that are left out; whether the hooks are live;
and for each agent, when its hook last ran here.`,
		Example: "  poolgit status\n  poolgit status --check    # in a scheduled job",
	}
	read.add(cmd)
	asJSON := jsonFlag(cmd)
	check := cmd.Flags().Bool("check", false,
		"exit with status 1 if anything is unwarranted, unapproved, unverified or lapsed, "+
			"a condition cannot fire, or an export is not current")
	cmd.RunE = func(*cobra.Command, []string) error {
		return a.withPool(read, func(pool *standing.Pool) error {
			status, err := inspect.StatusOf(pool)
			if err != nil {
				return err
			}
			connections := connect.States(pool.Repo)
			if *asJSON {
				err = a.printJSON(struct {
					*inspect.Status
					Agents []connect.State `json:"agents"`
				}{status, connections})
			} else {
				a.printStatus(status, connections)
			}
			if err == nil && *check && status.Fails() {
				return errFindings
			}
			return err
		})
	}
	return cmd
}

func (a *app) printStatus(s *inspect.Status, connections []connect.State) {
	style := console.StyleFor(a.stdout)
	var out strings.Builder
	if s.TrunkName == "" {
		out.WriteString("Trunk: none yet\n")
	} else {
		fmt.Fprintf(&out, "Trunk: %s at %s\n", plain.Line(s.TrunkName), s.Trunk.Short())
	}
	c := s.Counts
	fmt.Fprintf(&out, "Items: %d canonical push, %d canonical pull, %d provisional, %d raw; %s\n",
		c.CanonicalPush, c.CanonicalPull, c.Provisional, c.Raw, plain.Count(c.Surfaces, "surface"))
	var hooks []string
	advice := ""
	for _, name := range slices.Sorted(maps.Keys(s.Hooks)) {
		state := " live"
		if !s.Hooks[name] {
			state, advice = " not installed", "; run `poolgit hooks install`"
		}
		hooks = append(hooks, name+state)
	}
	fmt.Fprintf(&out, "Hooks: %s%s\n", strings.Join(hooks, ", "), advice)
	out.WriteString(agentLines(connections))
	for _, reason := range []standing.Reason{
		standing.Pending, standing.NotAccepted, standing.Conflict, concern.Misspelt, concern.Expiring,
		concern.IgnoredValue, concern.WatchesFile, concern.BrokenCitation, concern.DeadCondition, concern.Ungated,
		standing.Expired, standing.Stale, standing.SourceLapsed, standing.Unverified,
		concern.AwaitsApproval, standing.Unapproved, standing.Unwarranted,
	} {
		concerns := slices.DeleteFunc(slices.Clone(s.Items), func(c concern.Concern) bool { return c.Reason != reason })
		if len(concerns) > 0 {
			fmt.Fprintf(&out, "\n%s (%d)\n", style.Warn(string(reason)), len(concerns))
		}
		for i, c := range concerns {
			fmt.Fprintf(&out, "  %s: %s\n", plain.Line(c.Path), plain.Line(c.Detail))
			if c.Repair != "" && (i+1 == len(concerns) || concerns[i+1].Repair != c.Repair) {
				fmt.Fprintf(&out, "    %s: %s\n", a.repairLabel(), c.Repair)
			}
		}
	}
	fmt.Fprint(a.stdout, out.String())
	if !s.Exports.Current() {
		fmt.Fprintln(a.stdout)
		a.printOutdated(s.Exports)
	}
	printSection(a, "Left out", s.Skipped, func(f standing.Skipped) string { return f.Path + ": " + string(f.Why) })
}
