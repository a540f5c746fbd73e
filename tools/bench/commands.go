package main

import (
	"fmt"
	"path/filepath"
	"time"

	"poolgit/tools/bench/pools"
)

var task = fmt.Sprintf("why does a %s %s end in a %s after we deploy", pools.Terms[0], pools.Terms[1], pools.Terms[2])

var agentsShell = []string{"AI_AGENT=bench"}

// index brings every cache up to date, that of the search too.
func (s *site) index() job { return inTurn(s.status(), s.in("poolgit", "search", task)) }

// readingTrials time the commands that only read.
func (s *site) readingTrials() []trial {
	status, scan := baseline{"git status", s.status()}, baseline{"ripgrep", s.scan()}
	history := baseline{"git log", s.log(pools.Start, trunk)}
	why := s.in("poolgit", "why", pools.Settled)
	inbox := s.in("poolgit", "inbox")
	compile := s.in("poolgit", "compile", task, "--path", pools.Watched)
	note := func() (cost, error) {
		return write(filepath.Join(s.clone, "raw", "new.md"), time.Now().String()+"\n")()
	}
	return []trial{
		{
			name: "status, first run", baseline: history,
			ours: inTurn(s.dropCache(), s.in("poolgit", "status")),
		},
		{name: "status", setUp: s.warm(), ours: s.in("poolgit", "status"), baseline: status},
		{
			name: "status, after one commit", baseline: status,
			ours: inTurn(untimed(s.reset(trunk), s.warm(), s.reset(pools.Promotion)), s.in("poolgit", "status")),
		},
		{name: "why", setUp: inTurn(s.warm(), why), ours: why, baseline: status},
		{name: "show", setUp: s.warm(), ours: s.in("poolgit", "show", pools.Settled), baseline: status},
		{name: "compile, first run", ours: inTurn(s.dropCache(), compile), baseline: scan},
		{name: "compile", setUp: s.index(), ours: compile, baseline: scan},
		{name: "compile, after one note", setUp: s.index(), ours: inTurn(note, compile), baseline: scan},
		{name: "search", setUp: s.index(), ours: s.in("poolgit", "search", task), baseline: scan},
		{name: "list", setUp: s.warm(), ours: s.in("poolgit", "list"), baseline: status},
		{name: "inbox", setUp: inTurn(s.index(), inbox), ours: inbox, baseline: scan},
		{name: "site", setUp: s.index(), ours: s.in("poolgit", "site", filepath.Join(s.dir, "site")), baseline: scan},
		{name: "drift", ours: s.in("poolgit", "drift"), baseline: history},
	}
}

// writingTrials time the commands that write, each from the same commit and without hooks.
func (s *site) writingTrials() []trial {
	on := func(ref, name, stdin string, args ...string) trial {
		return trial{
			name: name, baseline: baseline{"git commit", s.recommit(ref)},
			ours: inTurn(untimed(s.reset(ref), s.warm()), s.feed(stdin, append([]string{"poolgit"}, args...)...)),
		}
	}
	const warrant, until = "--warrant=measured again", "--valid-until=90d"
	byAgent := process{dir: s.clone, env: agentsShell, argv: []string{"poolgit", "ratify", pools.Settled, warrant}}
	return []trial{
		on(trunk, "capture", task, "capture"),
		on(trunk, "capture --commit", task, "capture", "--commit"),
		on(trunk, "promote", "", "promote", pools.Draft, "--to=canonical", "--into=canonical/new.md", warrant, until),
		on(trunk, "propose", "", "propose", pools.Draft, "--grounds=measured again", "--to=canonical", until),
		{
			name: "approve", baseline: baseline{"git commit", s.recommit(trunk)},
			ours: inTurn(untimed(s.reset(trunk), byAgent.run, s.warm()), s.in("poolgit", "approve", "--yes")),
		},
		on(trunk, "compact", task,
			"compact", pools.Spare[0], pools.Spare[1], "--into=provisional/summary.md", "--summary=-"),
		on(trunk, "retract", "", "retract", pools.Settled, warrant),
		on(trunk, "ratify", "", "ratify", pools.Settled, warrant),
		on(trunk, "export, 20 rules", "", "export", warrant),
		on(pools.Rules, "adopt, 250 rules", "", "adopt", pools.RulesFolder, "--to=push", warrant, until),
		on(trunk, "leave", "", "leave", warrant),
		on(pools.NoPolicy, "init", "", "init", "context"),
	}
}
