package conversation_test

import (
	"fmt"
	"testing"

	"poolgit/internal/gittest"
)

const authRule = "[RELY] canonical, in-scope: push/auth.md"

func TestPathsInAPromptBringTheirRules(t *testing.T) {
	c := begin(t)
	for prompt, want := range map[string]string{
		"tidy auth/jwt.go":                   authRule,
		"what is in jwt.go?":                 authRule,
		"see @src/auth/jwt.go#L3":            authRule,
		"it fails (`src/auth/jwt.go:12`).":   authRule,
		"auth/jwt.goを直して":                    authRule,
		"add auth/oidc.go":                   authRule,
		"look through src/auth/":             authRule,
		"--- a/src/auth/jwt.go":              authRule,
		"panic at /ci/app/src/auth/jwt.go:3": authRule,
		"file://" + c.repo.File("src/auth"):  authRule,
		`open src\auth\jwt.go`:               authRule,
		"open " + c.repo.File("src/auth"):    authRule,

		"tidy web/app.ts and/or Node.js":          "!" + authRule,
		"see https://example.com/src/auth/jwt.go": "!" + authRule,
		"may I print a credential?":               "[CONSULT] canonical, scope-unknown: push/auth.md",
	} {
		c.expect(c.as(prompt).prompt(prompt), want)
	}
}

func TestPathsOfAToolBringTheirRules(t *testing.T) {
	c := begin(t)
	patch := "*** Begin Patch\n*** Add File: src/auth/new.go\n+package auth\n*** End Patch\n"
	for i, use := range []struct {
		input   any
		inScope bool
	}{
		{object{"filePath": "src/auth/jwt.go"}, true},
		{object{"paths": []string{"web/app.ts", "src/auth/jwt.go"}}, true},
		{`{"path": "src/auth/jwt.go"}`, true},
		{patch, true},
		{object{"patchText": patch}, true},
		{object{"command": "sed -n 1,20p src/auth/jwt.go | head"}, true},
		{object{"command": `cd src && cat "auth/jwt.go"`}, true},
		{object{"command": "echo x >src/auth/new.go"}, true},
		{object{"command": "go test ./src/auth/..."}, true},
		{object{"command": "wc -l src/*/jwt.go"}, true},
		{object{"command": []string{"bash", "-lc", "rg token src/auth"}}, true},
		{object{"cmd": "cat jwt.go", "workdir": "src/auth"}, true},
		{object{"command": "cat web/app.ts"}, false},
		{object{"command": `git commit -m "Tidy src/auth/jwt.go"`}, false},
		{object{"file_path": "/elsewhere/src/auth/jwt.go"}, false},
		{[]int{1}, false},
	} {
		c := c.as(fmt.Sprint(i))
		c.event("SessionStart", nil)
		answer := c.event("PostToolUse", object{"tool_input": use.input})
		if (answer != "") != use.inScope {
			t.Errorf("for %v: %q", use.input, answer)
		}
	}
}

func TestARuleThatWasConsultedIsOnlyRelabelledInScope(t *testing.T) {
	c := begin(t)
	c.expect(c.prompt("may I print a credential?"), "Never print")
	c.expect(c.read("src/auth/jwt.go"), authRule, "!Never print")
	c.expect(c.read("src/auth/jwt.go"))
}

func TestWithoutASessionAToolGetsOnlyItsOwnRules(t *testing.T) {
	c := begin(t).as("")
	c.expect(c.read("src/auth/jwt.go"), authRule, "!deleting a branch")
	c.expect(c.read("web/app.ts"))
}

func TestAnEditIsToldWhatItBreaksOnce(t *testing.T) {
	c := begin(t,
		"src/auth/ttl.go", "package auth\n\nfunc RefreshToken() {}\n",
		"canonical/refresh.md", gittest.Item("Call `RefreshToken` first.\n"),
		"canonical/watching.md", gittest.Item("It is quick.\n", "watch: [src/auth/ttl.go]"),
	)
	c.prompt("tidy src/auth/ttl.go")
	edit := object{"tool_name": "Edit", "tool_input": object{"file_path": "src/auth/ttl.go"}}
	c.repo.Write("src/auth/ttl.go", "package auth\n")
	c.expect(c.read("src/auth/ttl.go"))
	c.expect(c.event("PostToolUse", edit), "canonical/refresh.md", "RefreshToken", "watching.md will be stale")
	c.expect(c.event("PostToolUse", edit))
}
