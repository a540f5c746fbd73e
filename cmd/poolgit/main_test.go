package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"poolgit/internal/gittest"
	"poolgit/internal/hook"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"poolgit": main, hook.Program: main, "ssh-signer": signer})
}

// signer stands in for `ssh-keygen -Y sign -n NAMESPACE -f KEY FILE`.
func signer() {
	args := os.Args[1:]
	if err := gittest.SignFile(args[5], args[3], args[len(args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// writeKey stores a person's key in a folder, as NAME and NAME.pub.
func writeKey(dir, name string) error {
	key := gittest.KeyOf(name)
	return cmp.Or(
		os.WriteFile(filepath.Join(dir, name), key.PrivateFile(), 0o600),
		os.WriteFile(filepath.Join(dir, name+".pub"), []byte(string(key.Public())+" "+name+"\n"), 0o666),
	)
}

func signAs(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(writeKey(ts.Getenv("WORK"), args[0]))
	ts.Setenv(args[0], string(gittest.KeyOf(args[0]).Public()))
	run(ts, "git", "config", "--global", "gpg.ssh.program", "ssh-signer")
	run(ts, "git", "config", "--global", "user.signingkey", filepath.Join(ts.Getenv("WORK"), args[0]))
}

// TestScripts runs the stories in testdata/script. Besides testscript's own commands they have:
//
//	team [POLICY-LINE...]   a server with the real hook at $WORK/server.git, and a pushed clone
//	                        at $WORK/work, which becomes the current folder
//	put PATH TEXT           write a file; \n, \r and the like in TEXT are escapes
//	item PATH BODY [KEY...] write a well-formed canonical item, with more frontmatter lines
//	commit MESSAGE [FLAG...] commit everything without local hooks
//	land [MESSAGE]          commit (with a warrant by default) and push
//	bypass [MESSAGE]        commit (without a warrant by default) and push past the server's hook
//	refused RULE [ARG...]   push, and expect that rule to refuse it
//	stands PATH REASONS [FLAG...] expect the reasons of an item's versions, joined by commas
//	as NAME                 sign as that person from now on; $NAME is their public key, and $WORK/NAME.pub its file
//	exits STATUS CMD...     run a command, and expect that exit status
//	follow PATTERN          run the suggested commands in the last output that match, with grounds filled in
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for _, setting := range gittest.Env(filepath.Join(env.WorkDir, ".home")) {
				key, value, _ := strings.Cut(setting, "=")
				env.Setenv(key, value)
			}
			env.Setenv("WARRANT", `Change the pool\n\nWarrant: agreed in review`)
			return gittest.WriteConfig(env.Getenv("HOME"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"team": team, "put": put, "item": putItem, "commit": commitAll, "land": land, "bypass": bypass,
			"refused": refused, "exits": exits, "follow": follow, "stands": stands, "as": signAs,
		},
	})
}

func unescape(ts *testscript.TestScript, text string) string {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
	ts.Check(err)
	return text
}

func run(ts *testscript.TestScript, program string, args ...string) {
	ts.Check(ts.Exec(program, args...))
}

func team(ts *testscript.TestScript, _ bool, policy []string) {
	run(ts, "git", "init", "-q", "--bare", "server.git")
	run(ts, "git", "init", "-q", "work")
	const preReceive = "#!/bin/sh\nexec poolgit-hook pre-receive\n"
	ts.Check(os.WriteFile(ts.MkAbs("server.git/hooks/pre-receive"), []byte(preReceive), 0o755))
	ts.Check(ts.Chdir("work"))
	run(ts, "git", "remote", "add", "origin", ts.Getenv("WORK")+"/server.git")
	put(ts, false, []string{".poolgit.yaml", strings.Join(append([]string{"version: 1"}, policy...), `\n`) + `\n`})
	commitAll(ts, false, []string{ts.Getenv("WARRANT")})
	run(ts, "git", "push", "-q", "-u", "origin", "main")
}

func put(ts *testscript.TestScript, _ bool, args []string) {
	file := ts.MkAbs(unescape(ts, args[0]))
	ts.Check(os.MkdirAll(filepath.Dir(file), 0o777))
	ts.Check(os.WriteFile(file, []byte(unescape(ts, args[1])), 0o666))
}

func putItem(ts *testscript.TestScript, _ bool, args []string) {
	put(ts, false, []string{args[0], strings.ReplaceAll(gittest.Item(args[1], args[2:]...), "\n", `\n`)})
}

func commitAll(ts *testscript.TestScript, _ bool, args []string) {
	run(ts, "git", "add", "-A")
	commit := []string{"commit", "-q", "--no-verify", "--allow-empty", "--cleanup=verbatim"}
	commit = append(commit, "-m", unescape(ts, args[0]))
	run(ts, "git", append(commit, args[1:]...)...)
}

func land(ts *testscript.TestScript, _ bool, args []string) {
	commitAll(ts, false, append(args, ts.Getenv("WARRANT"))[:1])
	run(ts, "git", "push", "-q", "--no-verify", "origin", "HEAD")
}

func bypass(ts *testscript.TestScript, _ bool, args []string) {
	file := ts.Getenv("WORK") + "/server.git/hooks/pre-receive"
	ts.Check(os.Rename(file, file+".off"))
	land(ts, false, append(args, "Slip past the gate"))
	ts.Check(os.Rename(file+".off", file))
}

func refused(ts *testscript.TestScript, _ bool, args []string) {
	push := args[1:]
	if len(push) == 0 {
		push = []string{"origin", "HEAD"}
	}
	if ts.Exec("git", append([]string{"push", "-q", "--no-verify"}, push...)...) == nil {
		ts.Fatalf("the push was accepted; want %s", args[0])
	}
	if !strings.Contains(ts.ReadFile("stderr"), args[0]+": ") {
		ts.Fatalf("the push was refused, but not as %s", args[0])
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

func stands(ts *testscript.TestScript, _ bool, args []string) {
	run(ts, "poolgit", append([]string{"show", "--json", args[0]}, args[2:]...)...)
	var shown struct{ Items []struct{ Reason string } }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &shown))
	var reasons []string
	for _, it := range shown.Items {
		reasons = append(reasons, it.Reason)
	}
	if got := strings.Join(reasons, ","); got != args[1] {
		ts.Fatalf("%s stands as %s, want %s", args[0], got, args[1])
	}
}

func follow(ts *testscript.TestScript, _ bool, args []string) {
	wanted, placeholder := regexp.MustCompile(args[0]), regexp.MustCompile(`<wh[^>]*>`)
	suggestion := regexp.MustCompile(`(?m)^(?:remote: )? +(?:repair: )?((?:git|poolgit|mkdir) .*?) *$`)
	var commands []string
	for _, match := range suggestion.FindAllStringSubmatch(ts.ReadFile("stdout")+ts.ReadFile("stderr"), -1) {
		if wanted.MatchString(match[1]) {
			commands = append(commands, placeholder.ReplaceAllString(match[1], "checked again"))
		}
	}
	if commands == nil {
		ts.Fatalf("no suggested command matches %s", args[0])
	}
	run(ts, "sh", "-exc", strings.Join(commands, "\n"))
}
