package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"poolgit/tools/bench/pools"
)

// gateTrials time the gate in each place where it runs.
func (s *site) gateTrials() []trial {
	log := func(from, to string) baseline { return baseline{"git log", s.log(from, to)} }
	receive := func(old, now, ref string) job {
		update := fmt.Sprintln(old, now, ref)
		return process{dir: s.server, argv: []string{"poolgit-hook", "pre-receive"}, stdin: update}.run
	}
	push := func(name, from, to string) trial {
		ours := receive(s.ids[from], s.ids[to], trunk)
		return trial{name: "pre-receive, " + name, setUp: ours, ours: ours, baseline: log(from, to)}
	}
	main, pull := s.ids[trunk], s.ids[pools.Pull]
	message := filepath.Join(s.dir, "message")
	event := filepath.Join(s.dir, "event.json")
	pullRequest := fmt.Sprintf(`{"pull_request": {"number": 1, "head": {"sha": %q}, "base": {"ref": "main"}}}`, pull)
	stageCapture := inTurn(
		s.reset(pools.Capture),
		s.in("git", "reset", "-q", "--soft", main),
		write(message, "Capture a note\n"),
	)
	return []trial{
		push("one capture", trunk, pools.Capture),
		push("one promotion", trunk, pools.Promotion),
		push("one rewritten log", trunk, pools.Rewrite),
		push("whole history", pools.Start, trunk),
		{
			name: "pre-receive, branch of ten commits", baseline: log(trunk, pools.Pull),
			ours: receive(strings.Repeat("0", len(pull)), pull, "refs/heads/new"),
		},
		{
			name: "pre-push, ten commits", baseline: log(trunk, pools.Pull),
			ours: s.feed(fmt.Sprintln(trunk, pull, trunk, main), "poolgit-hook", "pre-push", "origin", s.server),
		},
		{
			name: "commit-msg, one capture", baseline: baseline{"git status", s.status()},
			setUp: stageCapture,
			ours:  s.in("poolgit-hook", "commit-msg", message),
		},
		{
			name: "prepare-commit-msg, an agent's capture", baseline: baseline{"git status", s.status()},
			setUp: stageCapture,
			ours: process{
				dir: s.clone, env: agentsShell, argv: []string{"poolgit-hook", "prepare-commit-msg", message},
			}.run,
		},
		{name: "check, ten commits", ours: s.in("poolgit", "check", main+".."+pull), baseline: log(trunk, pools.Pull)},
		{
			name: "Action, ten commits", baseline: log(trunk, pools.Pull),
			setUp: write(event, pullRequest),
			// A runner starts without a cache. Without a token the Action calls no API.
			ours: inTurn(s.dropCache(), process{dir: s.clone, argv: []string{"poolgit", "action"}, env: []string{
				"GITHUB_EVENT_NAME=pull_request", "GITHUB_EVENT_PATH=" + event,
				"GITHUB_OUTPUT=", "GITHUB_STEP_SUMMARY=", "GITHUB_TOKEN=", "INPUT_TOKEN=",
			}}.run),
		},
	}
}
