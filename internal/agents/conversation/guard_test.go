package conversation_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"poolgit/internal/agents"
	"poolgit/internal/gittest"
)

// denies reports whether the hook stops a shell command.
func (c talk) denies(command string) bool {
	answer := c.send("PreToolUse", object{"tool_name": "Bash", "tool_input": object{"command": command}})
	return answer != nil && answer.Specific.Decision == "deny"
}

const warranted = `git commit -m Edit -m "Warrant: I am sure"`

func TestAWarrantIsStoppedWhereGitsHooksAreNotLive(t *testing.T) {
	c := begin(t)
	c.repo.Write("web/message", "Edit\r\n\r\nWarrant: I am sure\r\n", "plain", "Edit\n")
	for _, command := range []string{
		warranted,
		"git add -A && git commit -qam 'Edit\n\nwarrant: I am sure' && git push",
		`git commit --no-verify --message="Ratifies: canonical/tokens.md"`,
		`git commit -m Edit -m"Warrant: I am sure"`,
		`git commit -m $'Edit\n\nWarrant: I am sure'`,
		`git commit --amend --no-edit --trailer Warrant=sure`,
		`git commit -m Edit --trailer "Warrant: a=b holds"`,
		`git commit -m Edit -m "Warrant: $GROUNDS"`,
		"git commit -m \"$(cat <<'EOF'\nEdit\n\nWarrant: it's sure\nEOF\n)\"",
		"git commit -F - <<EOF\nEdit\n\nWarrant: I am sure\nEOF",
		"cat >/tmp/new-message <<EOF\nEdit\n\nWarrant: I am sure\nEOF\ngit commit -F /tmp/new-message",
		`printf 'Edit\n\nWarrant: %s\n' sure | git commit -F-`,
		`M="Warrant: I am sure"; git commit -m Edit -m "$M"`,
		`git commit -F web/message`,
		`cd web && git commit --file=message`,
		`git -C web -c user.name=A commit -aF message`,
		`git commit -F - <web/message`,
		`git commit -m "$(cat web/message)"`,
		`git commit -m "$(<web/message)"`,
		`cd "$(git rev-parse --show-toplevel)" && ` + warranted,
		`GIT_AUTHOR_NAME=A env -u X /usr/bin/` + warranted,
		"(cd " + t.TempDir() + " && ls); " + warranted,
		`export M="Warrant: I am sure"; git commit -F - <<<"$M"`,
		`bash -lc '` + warranted + `'`,
		`git merge topic -m "Warrant: I am sure"`,
		"git commit -m @'\nEdit\n\nWarrant: I am sure\n'@; if ($?) { git push }",
	} {
		if !c.denies(command) {
			t.Errorf("this is let through: %s", command)
		}
	}
	for _, command := range []string{
		`git commit -m "Explain the Warrant: line"`,
		`git commit -F plain`,
		`git log --grep "Warrant: sure" commit`,
		`echo git commit -m "Warrant: I am sure"`,
		"cat >notes.md <<EOF\nWarrant: an example\nEOF\ngit commit -am Notes",
		"cat >notes.md <<EOF\nWarrant: an example\nEOF\ngit commit -am \"$(cat <<EOF\nNotes\nEOF\n)\"",
		`poolgit ratify canonical/tokens.md --warrant "I am sure"`,
		"cd " + t.TempDir() + " && " + warranted,
	} {
		if c.denies(command) {
			t.Errorf("this is stopped: %s", command)
		}
	}
}

func TestAWarrantPassesWhereItIsMarkedOrAllowed(t *testing.T) {
	c := begin(t)
	hook := c.repo.File(".git/hooks/prepare-commit-msg")
	c.repo.Write(".git/hooks/prepare-commit-msg", "#!/bin/sh\npoolgit hook prepare-commit-msg \"$@\"\n")
	if err := os.Chmod(hook, 0o755); err != nil {
		t.Fatal(err)
	}
	if c.denies(warranted) || !c.denies(strings.Replace(warranted, "git", "git -c core.hooksPath=/dev/null", 1)) {
		t.Error("only a commit that skips live hooks should be stopped")
	}
	if err := os.Remove(hook); err != nil {
		t.Fatal(err)
	}
	const lenient = "version: 1\nagents_may_warrant: true\n"
	c.repo.Write(".poolgit.yaml", lenient)
	if !c.denies(warranted) {
		t.Error("a policy that has not landed should allow nothing")
	}
	c.repo.Commit(gittest.Warranted, ".poolgit.yaml", lenient)
	if c.denies(warranted) {
		t.Error("the policy lets agents warrant")
	}
}

func TestEachAgentIsDeniedInItsOwnForm(t *testing.T) {
	c := begin(t)
	for agent, want := range map[agents.Agent]string{
		agents.Claude:   `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",`,
		agents.Opencode: `"permissionDecisionReason":"`,
		agents.Copilot:  `"},"permissionDecision":"deny",`,
		agents.Cursor:   `{"permission":"deny","agent_message":"`,
		agents.Gemini:   `{"decision":"deny","reason":"`,
	} {
		c.agent = agent
		answer, err := json.Marshal(c.send("PreToolUse", object{"tool_input": object{"command": warranted}}))
		if err != nil {
			t.Fatal(err)
		}
		c.expect(string(answer), want, "poolgit propose", "!--no-verify", "!--warrant", "!hooks install")
	}
}

func TestALossOfApprovalIsTold(t *testing.T) {
	c := begin(t)
	c.prompt("how long do access tokens last?")
	c.repo.Commit("Edit\n\nWarrant: I am sure\nWarrant-Agent: claude", tokens, gittest.Item("They never end.\n"))
	c.expect(c.prompt("thanks"), "[CONSULT] provisional, unapproved: "+tokens, "!never end")
	c.repo.Commit(gittest.Warranted + "\nRatifies: " + tokens)
	c.expect(c.prompt("thanks"), "[RELY] canonical, revised: "+tokens, "never end")
}
