package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"

	"poolgit/tools/bench/pools"
)

// agentTrials time what an agent waits for.
func (s *site) agentTrials() []trial { return append(s.hookTrials(), s.mcpTrials()...) }

func (s *site) hookTrials() []trial {
	status := baseline{"git status", s.status()}
	scan := baseline{"ripgrep", s.scan()}
	var session int64
	send := func(name, fields string) job {
		return func() (cost, error) {
			const event = `{"hook_event_name": %q, "session_id": "%d", "cwd": %q, %s}`
			stdin := fmt.Sprintf(event, name, session, s.clone, fields)
			return process{dir: s.clone, argv: []string{"poolgit", "agent", "hook"}, stdin: stdin, quiet: true}.run()
		}
	}
	newSession := func() (cost, error) {
		session = time.Now().UnixNano()
		return cost{}, nil
	}
	start := inTurn(newSession, send("SessionStart", `"source": "startup"`))
	// Each event comes right after the start of a conversation, so that nothing of its own was given before.
	next := func(name string, against baseline, event job) trial {
		ours := inTurn(untimed(start), event)
		return trial{name: "agent hook, " + name, setUp: s.index(), baseline: against, ours: ours}
	}
	watched := filepath.Join(s.clone, pools.Watched)
	tool := func(name string) string {
		return fmt.Sprintf(`"tool_name": %q, "tool_input": {"file_path": %q}`, name, watched)
	}
	edit := inTurn(write(watched, "package edited\n"), send("PostToolUse", tool("Edit")))
	return []trial{
		{name: "agent hook, start", setUp: s.index(), baseline: status, ours: start},
		next("prompt", scan, send("UserPromptSubmit", fmt.Sprintf(`"prompt": %q`, task))),
		next("small talk", scan, send("UserPromptSubmit", `"prompt": "thanks"`)),
		next("a file with a rule", status, send("PreToolUse", tool("Read"))),
		next("a command", status, send("PreToolUse", `"tool_name": "Bash", "tool_input": {"command": "ls"}`)),
		next("an edit", status, edit),
		next("compaction", status, send("PostCompact", fmt.Sprintf(`"compact_summary": %q`, task))),
	}
}

func (s *site) mcpTrials() []trial {
	status := baseline{"git status", s.status()}
	scan := baseline{"ripgrep", s.scan()}
	request := fmt.Sprintf(`{"task": %q, "paths": [%q]}`, task, pools.Watched)
	query := fmt.Sprintf(`{"query": %q}`, task)
	item := fmt.Sprintf(`{"item": %q}`, pools.Settled)
	const proposal = `{"text": %q, "grounds": "measured again", "sources": ["a test"], "valid_until": "90d"}`
	return []trial{
		{name: "MCP compile", setUp: s.index(), baseline: scan, ours: s.mcp("compile", request)},
		{name: "MCP search", setUp: s.index(), baseline: scan, ours: s.mcp("search", query)},
		{name: "MCP show", setUp: s.warm(), baseline: status, ours: s.mcp("show", item)},
		{name: "MCP why", setUp: s.warm(), baseline: status, ours: s.mcp("why", item)},
		{name: "MCP inbox", setUp: s.index(), baseline: scan, ours: s.mcp("inbox", "{}")},
		{name: "MCP capture", baseline: status, ours: s.mcp("capture", fmt.Sprintf(`{"text": %q}`, task))},
		{name: "MCP propose", setUp: s.index(), baseline: scan, ours: s.mcp("propose", fmt.Sprintf(proposal, task))},
	}
}

// mcp starts a server and times its second call of a tool. It speaks the protocol
// itself, because the SDK would add to this process's memory, and so to every peak.
func (s *site) mcp(tool, arguments string) job {
	const hello = `{"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18", ` +
		`"capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}}`
	const ready = `{"jsonrpc": "2.0", "method": "notifications/initialized"}`
	call := func(id int) string {
		params := fmt.Sprintf(`{"name": %q, "arguments": %s}`, tool, arguments)
		return fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": %s}`, id, params)
	}
	return func() (c cost, err error) {
		server, stderr := process{dir: s.clone, argv: []string{"poolgit", "mcp"}}.command()
		in, inErr := server.StdinPipe()
		out, outErr := server.StdoutPipe()
		if err := cmp.Or(inErr, outErr, server.Start()); err != nil {
			return c, err
		}
		answers := json.NewDecoder(out)
		for _, request := range []string{hello, ready + "\n" + call(1), call(2)} {
			var answer struct{ Result *struct{ IsError bool } }
			start := time.Now()
			fmt.Fprintln(in, request)
			if answers.Decode(&answer) != nil || answer.Result == nil || answer.Result.IsError {
				err = fmt.Errorf("no good answer to %s", request)
				break
			}
			c.wall = time.Since(start)
		}
		if err := cmp.Or(err, in.Close(), server.Wait()); err != nil {
			return c, fmt.Errorf("%w\n%s", err, stderr)
		}
		c.peak = peakMemory(server.ProcessState)
		return c, nil
	}
}
