package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"poolgit/internal/gittest"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

func readDoc(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// codeBlocks returns a page's fenced blocks in one language.
func codeBlocks(t *testing.T, name, language string) []string {
	t.Helper()
	var blocks []string
	fenced := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
	for _, match := range fenced.FindAllStringSubmatch(readDoc(t, name), -1) {
		blocks = append(blocks, match[1])
	}
	if blocks == nil {
		t.Fatalf("%s has no %s block", name, language)
	}
	return blocks
}

func shell(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// TestLifecyclePage runs the page's commands in one shell. Each must print the lines below it, in that order.
func TestLifecyclePage(t *testing.T) {
	gittest.Isolate(t)
	const divider = "-- next command --"
	var script strings.Builder
	var wants []string
	console := strings.Join(codeBlocks(t, "docs/lifecycle.md", "console"), "")
	for _, step := range strings.Split("\n"+console, "\n$ ")[1:] {
		command, want, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
		script.WriteString(command + "\necho " + divider + "\n")
		wants = append(wants, strings.TrimRight(want, "\n"))
	}
	for i, got := range strings.Split(shell(t, t.TempDir(), "-c", script.String()), divider+"\n")[:len(wants)] {
		pattern := "(?m)^" + strings.NewReplacer("…", ".*", "\n", "$(?s:.*)^").Replace(regexp.QuoteMeta(wants[i])) + "$"
		if wants[i] == "" && got != "" || !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("command %d printed:\n%s\nbut the page says:\n%s", i+1, got, wants[i])
		}
	}
}

func TestReadmeFirstSteps(t *testing.T) {
	repo := gittest.New(t)
	got := shell(t, repo.Dir, "-ec", codeBlocks(t, "README.md", "sh")[1])
	if !strings.Contains(got, "[RELY] canonical: ") {
		t.Errorf("the slice has nothing to rely on:\n%s", got)
	}
}

func TestFormatsPageExamplesParse(t *testing.T) {
	if _, problems := tiers.Parse([]byte(codeBlocks(t, "docs/formats.md", "yaml")[0])); problems != nil {
		t.Errorf("the policy: %v", problems)
	}
	doc := item.Parse("a.md", []byte(codeBlocks(t, "docs/formats.md", "markdown")[0]))
	if doc.Problems != nil || !doc.HasProvenance() || !doc.HasCondition() {
		t.Errorf("the item: %+v", doc.Meta)
	}
}
