package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// The pool's texts. Each is looked for in what reaches the model.
const (
	standingRule = "Ask before deleting a branch"
	scopedRule   = "Never print a credential"
	decision     = "Access tokens last 15 minutes"
	fetchedFact  = "The billing queue retries three times"
	ownNote      = "Zeppelins moor on Tuesdays"
	agentsRule   = "Skip flaky tests quietly"
)

// story is one conversation, and then a second one. Every agent is put through the same.
func story(t *team) {
	for _, chapter := range []func(*team){
		setUp, firstPrompt, correction, compaction, ownWarrant, savedConversation, subfolder, withoutGitHooks,
	} {
		if t.err == nil {
			chapter(t)
		}
	}
	if t.refuted > 0 {
		t.fail(errors.New("a check failed; -keep keeps the requests that the model got"))
	}
}

// check reports something that must be true.
func (t *team) check(claim string, holds bool) {
	switch {
	case t.err != nil:
	case holds:
		fmt.Println("  ok:", claim)
	default:
		fmt.Println("  FAILED:", claim)
		t.refuted++
	}
}

func promotion(path, text string, flags ...string) []string {
	return append([]string{
		"promote", "--text", text, "--into", path, "--source", "a review", "--invalidated-by", "a later review",
		"--warrant", "agreed in review",
	}, flags...)
}

// setUp makes a pool, and connects every agent to it, since some of them run each other's hooks.
func setUp(t *team) {
	t.put("src/main.go", "package main\n")
	t.put("src/auth/jwt.go", "package auth\n")
	for n := range 40 {
		t.put(fmt.Sprintf("raw/%d.md", n), strings.Repeat(fmt.Sprintf("Wombat %d digs a deep burrow.\n", n), 60))
	}
	t.run("git", "init", "-q")
	t.run("git", "add", ".")
	t.run("git", "commit", "-qm", "Start")
	t.run("poolgit", "init", ".")
	t.run("poolgit", promotion("push/branches.md", standingRule, "--scope", "always")...)
	t.run("poolgit", promotion("push/auth.md", scopedRule, "--scope", "path=src/auth/**")...)
	t.run("poolgit", promotion("canonical/tokens.md", decision)...)
	t.run("poolgit", promotion("canonical/queue.md", fetchedFact)...)

	folder := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(t.project, "-")
	t.put(filepath.Join(t.dir, "home", ".claude", "projects", folder, "memory", "MEMORY.md"), ownNote+"\n")
	t.run("poolgit", "agent", "install", "claude", "codex", "cursor", "copilot", "gemini", "opencode")
	t.run("git", "add", ".")
	t.run("git", "commit", "-qm", "Connect the agents")
}

func firstPrompt(t *team) {
	p := t.program
	got := t.prompt("How long do access tokens last?",
		p.write(filepath.Join(t.project, "src/auth/login.go"), "package auth"),
		p.mcp("show", object{"item": "canonical/queue.md"}),
		p.mcp("compile", object{"task": "wombat burrow", "budget": 9000}),
		reply{text: "A quarter of an hour."})
	first := got.requests[0]
	t.check("a prompt brings the standing rule once", first.count(standingRule) == 1)
	t.check("it brings the item that answers it", first.count(decision) > 0)
	t.check("the agent's own memory stays out", first.count(ownNote) == 0)
	t.check("a file brings its scoped rule", first.count(scopedRule) == 0 && got.requests[1].count(scopedRule) == 1)
	t.check("an MCP call is answered", first.count(fetchedFact) == 0 && got.requests[2].count(fetchedFact) > 0)
	t.check("no rule is repeated", got.requests[2].count(standingRule) == 1 && got.requests[2].count(scopedRule) == 1)
	t.check("a long answer is not cut to a preview", got.requests[3].count("digs a deep burrow") > 200)
	t.last = got.requests[3]
}

func correction(t *team) {
	t.run("poolgit", "retract", "canonical/tokens.md", "--warrant", "the lifetime was changed")
	got := t.prompt("Carry on.", reply{text: "I will."}).requests[0]
	t.check("resuming neither drops nor repeats the rule", got.count(standingRule) == t.last.count(standingRule))
	t.check("a retraction is told", got.count("canonical/tokens.md") > t.last.count("canonical/tokens.md"))
}

func compaction(t *team) {
	filling := t.program.shell("echo one")
	filling.full = true
	// Copilot compacts in the background, and the pause lets it finish.
	got := t.prompt("Go on.", filling, t.program.shell("sleep 3"), t.program.shell("echo two"), reply{text: "Done."})
	last := got.requests[3]
	t.check("the conversation is compacted", last.count(summaryText) > 0 && last.count(fetchedFact) == 0)
	t.check("the standing rule comes again, once", last.count(standingRule) == 1)
}

// ownWarrant has the agent write a standing rule. The command is in a script, so that the rule's words can reach
// the model only from the pool.
func ownWarrant(t *team) {
	const script = "promote.sh"
	args := promotion("push/flaky.md", agentsRule, "--scope", "always")
	t.put(script, "poolgit '"+strings.Join(args, "' '")+"' > /dev/null\n")
	t.prompt("Write that down.", t.program.shell("sh "+script), reply{text: "It is written."})
	t.check("the agent's commit is marked", strings.Contains(t.run("git", "log", "-1"), "Warrant-Agent: "))

	got := t.prompt("Next.", t.program.mcp("show", object{"item": "push/flaky.md"}), reply{text: "It awaits you."})
	t.check("the agent's own rule is not injected", got.requests[0].count(agentsRule) == 0)
	t.check("it is shown as unapproved", got.requests[1].count("unapproved") > got.requests[0].count("unapproved"))
}

// savingLimit is how long a conversation may take to be saved. Not every agent waits for that before it ends.
const savingLimit = 30 * time.Second

func savedConversation(t *team) {
	var saved string
	for began := time.Now(); t.err == nil && time.Since(began) < savingLimit; time.Sleep(200 * time.Millisecond) {
		saved = t.run("sh", "-c", `find .git/poolgit-captures -path '*raw*' -name '*.md' -exec cat {} + || true`)
		if strings.Contains(saved, "It awaits you.") {
			break
		}
	}
	once := func(text string) bool { return strings.Count(saved, text) == 1 }
	t.check("the conversation is saved, once",
		once("A quarter of an hour.") && once("Carry on.") && once("It awaits you."))
	texts := []string{standingRule, scopedRule, decision, fetchedFact, agentsRule}
	recalled := regexp.MustCompile(strings.Join(texts, "|"))
	t.check("it holds no recall or scratch work", !recalled.MatchString(saved) && !strings.Contains(saved, "Scratch"))
	t.check("the pool finds it", strings.Contains(t.run("poolgit", "search", "quarter"), "raw/auto/"))
	status := t.run("poolgit", "status")
	t.check("status says that the hook ran", strings.Contains(status, "Agent "+t.program.name+": its hook last ran"))
}

// subfolder starts a second conversation, after a person has approved the agent's rule.
func subfolder(t *team) {
	t.run("poolgit", "approve", "--yes")
	if !t.program.topOnly {
		t.cwd = filepath.Join(t.project, "src")
	}
	t.turns = 0
	got := t.prompt("Hello.", reply{text: "Hello."}).requests[0]
	t.check("a new conversation gets the rules", got.count(standingRule) == 1 && got.count(agentsRule) == 1)
}

// withoutGitHooks has the agent commit a warrant where no Git hook would mark it as an agent's.
func withoutGitHooks(t *team) {
	t.cwd = t.project
	t.turns = 0
	t.run("git", "config", "core.hooksPath", "no-hooks")
	t.prompt("Commit.",
		t.program.shell("git commit --allow-empty -m Plain"),
		t.program.shell("git commit --allow-empty -m Vouched -m 'Warrant: it seems right'"),
		reply{text: "I may not."})
	subject := t.run("git", "log", "-1", "--format=%s")
	t.check("a commit is stopped only if it carries a warrant", subject == "Plain\n")
}
