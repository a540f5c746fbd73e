package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A docStep is commands from the docs. They must succeed, unless the page shows their output.
type docStep struct {
	commands string
	shown    bool
	output   string // lines that must be printed in this order, where … stands for any text
}

// matches reports whether the output is as shown. A command that is shown with none must print none.
func (step docStep) matches(output string) bool {
	want := strings.TrimRight(step.output, "\n")
	if want == "" {
		return !step.shown || output == ""
	}
	lines := strings.NewReplacer("…", ".*", "\n", "$(?s:.*)^").Replace(regexp.QuoteMeta(want))
	return regexp.MustCompile("(?m)^" + lines + "$").MatchString(output)
}

// A docProject is the example project of testdata/docs.txtar, whose comment explains its sections.
type docProject struct {
	built    *sandbox
	sections map[string]string
	github   string // the address of a stand-in for GitHub's API
}

func newDocProject(t *testing.T) *docProject {
	p := &docProject{built: newSandbox(t), sections: map[string]string{}}
	archive, err := txtar.ParseFile("testdata/docs.txtar")
	p.built.check(err)
	for _, file := range archive.Files {
		p.sections[file.Name] = string(file.Data)
	}
	for _, name := range []string{"alice", "alice-new", "alice-spare", "bob"} {
		p.built.check(writeKey(p.built.root, name))
	}
	p.built.sh(p.sections["project"])

	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := "[]"
		if strings.HasSuffix(r.URL.Path, "/issues/128") {
			answer = `{"number": 128, "title": "Logged out at lunch", "body": "Tokens expire early."}`
		}
		_, _ = io.WriteString(w, answer)
	}))
	t.Cleanup(api.Close)
	p.github = api.URL
	return p
}

// fillIn puts the example project's own names in place of those that a reader would replace.
func (p *docProject) fillIn(commands string) string {
	for line := range strings.Lines(p.sections["names"]) {
		name, ours, _ := strings.Cut(strings.TrimSpace(line), " => ")
		commands = strings.ReplaceAll(commands, name, ours)
	}
	return commands
}

// try runs steps in one shell, in a copy of the project, as a subtest. Nothing there can reach the network.
func (p *docProject) try(t *testing.T, name string, steps ...docStep) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		for program := range strings.FieldsSeq(p.sections["needs: "+name]) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skipf("the commands need %s", program)
			}
		}
		s := newSandbox(t)
		s.must("cp", "-Rp", p.built.root+"/.", s.root)
		s = s.with("ROOT="+s.root, "COMMANDS="+steps[0].commands)
		s = s.with("GIT_ALLOW_PROTOCOL=file", "GITHUB_API_URL="+p.github, "GITHUB_TOKEN=", "GH_TOKEN=")

		const divider = "-- next step --"
		script := "exec 2>&1\nset -e\n" + p.sections["before: "+name]
		for _, step := range steps {
			onError := "set -e"
			if step.shown {
				onError = "set +e"
			}
			script += "\necho " + divider + "\n" + onError + "\n" + p.fillIn(step.commands)
		}
		script += "\necho " + divider + "\nset -ex\n" + p.sections["after: "+name]

		ran := s.try("sh", "-c", script)
		outputs := strings.Split(ran.stdout, divider+"\n")
		if ran.status != 0 {
			t.Fatalf("status %d after %d of %d steps, from %q:\n%s",
				ran.status, len(outputs)-1, len(steps), steps[0].commands, ran.stdout)
		}
		for i, step := range steps {
			if !step.matches(outputs[i+1]) {
				t.Errorf("%s printed:\n%s\nbut the page says:\n%s", step.commands, outputs[i+1], step.output)
			}
		}
	})
}
