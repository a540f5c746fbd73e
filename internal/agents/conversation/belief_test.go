package conversation_test

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/gittest"
	"poolgit/internal/proptest"
)

// A fact is an item that a team keeps changing. Its file is always named after its subject.
type fact struct {
	path    string // empty once it is retracted
	version int
	expired bool
}

// A reader takes each answer at its word, as a model would.
type reader struct {
	relies map[string]bool // by subject
	knows  map[string]string
	holds  map[string]bool // the texts since the last compaction that nothing has replaced
}

func (r reader) read(t *rapid.T, answer string) {
	labels := regexp.MustCompile(`(?m)^### \[(\w+)\].*/(\w+)\.md\n(?:- .*\n)*(?:` + "```" + `\n(.*)\n)?`)
	for _, found := range labels.FindAllStringSubmatch(answer, -1) {
		mark, subject, text := found[1], found[2], found[3]
		r.relies[subject] = mark == "RELY"
		if r.holds[text] {
			t.Fatalf("%q is given again in:\n%s", text, answer)
		}
		if text != "" || mark == "RETRACTED" {
			delete(r.holds, r.knows[subject])
			r.knows[subject] = text
			r.holds[text] = text != ""
		}
	}
}

func TestWhatAConversationReliesOnAlwaysHolds(t *testing.T) {
	c := begin(t)
	subjects := []string{"zebra", "walrus", "heron"}
	facts := map[string]*fact{"zebra": {}, "walrus": {}, "heron": {}}
	textOf := func(subject string) string { return fmt.Sprintf("The %s weighs %d.", subject, facts[subject].version) }
	conversations := 0
	proptest.Check(t, 6, func(t *rapid.T) {
		conversations++
		c := c.as(fmt.Sprint(conversations))
		model := reader{relies: map[string]bool{}, knows: map[string]string{}, holds: map[string]bool{}}
		for range 12 {
			subject := rapid.SampledFrom(subjects).Draw(t, "subject")
			f := facts[subject]
			var files []string
			if f.path != "" {
				files = []string{f.path, ""}
			}
			change := rapid.SampledFrom([]string{"revise", "move", "flip", "retract"}).Draw(t, "change")
			if change == "move" || f.path == "" {
				folder := rapid.SampledFrom([]string{"canonical", "canonical/zoo", "push"}).Draw(t, "folder")
				f.path = path.Join(folder, subject+".md")
			}
			switch change {
			case "revise":
				f.version++
			case "flip":
				f.expired = !f.expired
			case "retract":
				f.path = ""
			}
			if f.path != "" {
				until := map[bool]string{true: "valid_until: 2020-01-01", false: "valid_until: 2999-01-01"}[f.expired]
				files = append(files, f.path, gittest.Item(textOf(subject)+"\n", "scope: always", until))
			}
			c.repo.Commit(gittest.Warranted, files...)

			switch rapid.SampledFrom([]string{"ask", "ask", "tool", "compact", "none"}).Draw(t, "event") {
			case "ask":
				model.read(t, c.prompt("what about the "+strings.Join(subjects, ", the ")+"?"))
			case "tool":
				model.read(t, c.read("web/app.ts"))
			case "compact":
				clear(model.holds)
				model.read(t, c.event("SessionStart", object{"source": "compact"}))
			default:
				continue
			}
			for subject, f := range facts {
				if model.relies[subject] && (f.path == "" || f.expired || model.knows[subject] != textOf(subject)) {
					t.Fatalf("the conversation relies on %q, but the item is %+v", model.knows[subject], f)
				}
			}
		}
	})
}
