package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w+)\n(.*?)^ *```$")
	commandSpan = regexp.MustCompile("`(poolgit [^`]+)`")
	helpExample = regexp.MustCompile(`(?m)^  \S.*`)
	flagName    = regexp.MustCompile(` --([a-z-]+)`)

	// placeholder matches what a reader has to fill in, such as PATH or [--yes].
	placeholder = regexp.MustCompile(`\b[A-Z]{3,}\b|[\[<…]`)

	// notRun matches the commands that need more than Git. The project's own tools are steps of .ci/run, and
	// gitaly is a part of GitLab.
	notRun = regexp.MustCompile(`(?m)^ *(go |\.ci/|CGO_ENABLED=|gitaly ).*`)
)

// manual returns the text of every page of the docs, by its path from the repository root.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		files, _ := filepath.Glob("../../" + pattern)
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			pages[strings.TrimPrefix(filepath.ToSlash(file), "../../")] = strings.ReplaceAll(string(data), "\r\n", "\n")
		}
	}
	return pages
}

// joinLines joins the lines that a backslash continues.
func joinLines(commands string) string { return strings.ReplaceAll(commands, "\\\n", "") }

// stepsOf returns a page's commands in order. An sh block is one step, and so is each prompt of a console block.
func stepsOf(page string) []docStep {
	var steps []docStep
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch block[1] {
		case "sh":
			commands := notRun.ReplaceAllString(block[2], "")
			if strings.TrimSpace(commands) != "" {
				steps = append(steps, docStep{commands: commands})
			}
		case "console":
			for _, prompt := range strings.Split("\n"+joinLines(block[2]), "\n$ ")[1:] {
				command, output, _ := strings.Cut(prompt, "\n")
				steps = append(steps, docStep{commands: command, shown: true, output: output})
			}
		}
	}
	return steps
}

// TestDocs runs the commands of the docs in an example project, which testdata/docs.txtar sets up.
func TestDocs(t *testing.T) {
	t.Parallel()
	project := newDocProject(t)

	for name, page := range manual(t) {
		if steps := stepsOf(page); steps != nil {
			project.try(t, name, steps...)
		}
	}

	// docs/commands.md repeats the examples of the help. The root's are one story, and the others each start afresh.
	root := (&app{}).root()
	project.try(t, root.Name(), docStep{commands: root.Example})
	for _, cmd := range runnable(root) {
		for _, example := range helpExample.FindAllString(joinLines(cmd.Example), -1) {
			project.try(t, cmd.CommandPath(), docStep{commands: example})
		}
	}

	// A command in a sentence or a table must exist. A whole one is run too, and may be refused.
	for span, page := range commandSpans(t) {
		words := strings.Fields(span)
		cmd, args, err := root.Find(words[1:])
		if err != nil || cmd == root && !strings.HasPrefix(words[1], "-") {
			t.Errorf("%s: `%s` is no command", page, span)
			continue
		}
		checkFlags(t, cmd, span)
		if len(args) > 0 && !cmd.Hidden && !placeholder.MatchString(project.fillIn(span)) {
			project.try(t, cmd.CommandPath(), docStep{commands: span + " || [ $? = 1 ]"})
		}
	}
}

// commandSpans returns the code spans that begin with the program's name, each with a page that has it.
func commandSpans(t *testing.T) map[string]string {
	spans := map[string]string{}
	for name, page := range manual(t) {
		for _, match := range commandSpan.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
			spans[strings.Join(strings.Fields(match[1]), " ")] = name
		}
	}
	return spans
}

func checkFlags(t *testing.T, cmd *cobra.Command, span string) {
	cmd.InitDefaultHelpFlag()
	for _, match := range flagName.FindAllStringSubmatch(span, -1) {
		if cmd.Flag(match[1]) == nil {
			t.Errorf("`%s`: the command has no flag --%s", span, match[1])
		}
	}
}

// TestDocsLinks checks that every relative link leads to a page, and to a heading of it.
func TestDocsLinks(t *testing.T) {
	pages := manual(t)
	link := regexp.MustCompile(`\]\(([\w./-]+\.md)?(#[\w-]+)?\)`)
	code := regexp.MustCompile("`[^`\n]+`")
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			target := name
			if match[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(name), match[1]))
			}
			if pages[target] == "" || match[2] != "" && !anchorsOf(pages[target])[match[2]] {
				t.Errorf("%s: the link to %s%s leads nowhere", name, match[1], match[2])
			}
		}
		inTopFolder := filepath.Dir(name) == "docs"
		if inTopFolder && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("README.md does not list %s", name)
		}
	}
}

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(page string) map[string]bool {
	anchors := map[string]bool{}
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors["#"+strings.ReplaceAll(words, " ", "-")] = true
	}
	return anchors
}

func TestFormatsPageExamplesParse(t *testing.T) {
	examples := map[string][]byte{}
	for _, block := range fencedBlock.FindAllStringSubmatch(manual(t)["docs/formats.md"], -1) {
		examples[block[1]] = []byte(block[2])
	}
	if _, problems := tiers.Parse(examples["yaml"]); problems != nil || examples["yaml"] == nil {
		t.Errorf("the policy: %v", problems)
	}
	doc := item.Parse("a.md", examples["markdown"])
	if doc.Problems != nil || !doc.HasProvenance() || !doc.HasCondition() {
		t.Errorf("the item: %+v", doc.Meta)
	}
}
