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
func (s *site) agentTrials() []trial {
	status, scan := baseline{"git status", s.status()}, baseline{"ripgrep", s.scan()}
	// Each event is the first of its session, so that nothing is left out as already given.
	hook := func(name, fields string) job {
		return func() (cost, error) {
			event := fmt.Sprintf(`{"hook_event_name": %q, "session_id": "%d", "cwd": %q, %s}`,
				name, time.Now().UnixNano(), s.clone, fields)
			return process{dir: s.clone, argv: []string{"poolgit", "agent", "hook"}, stdin: event, quiet: true}.run()
		}
	}
	prompt := fmt.Sprintf(`"prompt": %q`, task)
	file := fmt.Sprintf(`"tool_input": {"file_path": %q}`, filepath.Join(s.clone, pools.Watched))
	request := fmt.Sprintf(`{"task": %q, "paths": [%q]}`, task, pools.Watched)
	query := fmt.Sprintf(`{"query": %q}`, task)
	item := fmt.Sprintf(`{"item": %q}`, pools.Settled)
	return []trial{
		{name: "agent hook, prompt", setUp: s.index(), baseline: scan, ours: hook("UserPromptSubmit", prompt)},
		{name: "agent hook, file", setUp: s.index(), baseline: status, ours: hook("PreToolUse", file)},
		{name: "MCP compile", setUp: s.index(), baseline: scan, ours: s.mcp("compile", request)},
		{name: "MCP search", setUp: s.index(), baseline: scan, ours: s.mcp("search", query)},
		{name: "MCP show", setUp: s.warm(), baseline: status, ours: s.mcp("show", item)},
		{name: "MCP why", setUp: s.warm(), baseline: status, ours: s.mcp("why", item)},
		{name: "MCP capture", baseline: status, ours: s.mcp("capture", fmt.Sprintf(`{"text": %q}`, task))},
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
