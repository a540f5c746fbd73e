package citation

import (
	"maps"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A delta is the words that some commits took out of the code, and those that they put in.
// A citation whose word is in neither resolves after them as it did before.
type delta struct {
	lost, gained map[string]bool
	replayed     map[string]bool // files that changed on the way, so that their two ends do not tell all
	diverged     bool            // the new tip lacks some commits of the old one
}

// add takes in one commit's changes. Its work is that of reading the changed files.
func (d delta) add(c *code, changes []git.Change) {
	var old, now []git.File
	for _, change := range changes {
		old = append(old, before(change))
		now = append(now, after(change))
		if c.counts(before(change)) && change.Old.Mode != change.New.Mode {
			addParts(d.lost, change.Path)
		}
		if c.counts(after(change)) && change.Old.Mode != change.New.Mode {
			addParts(d.gained, change.Path)
		}
	}
	had, has := c.allNames(old), c.allNames(now)
	addMissing(d.lost, had, has)
	addMissing(d.gained, has, had)
	if !maps.Equal(c.allTasks(old), c.allTasks(now)) {
		d.lost[anyTask] = true
		d.gained[anyTask] = true
	}
}

func addParts(words map[string]bool, name string) {
	for part := range strings.SplitSeq(plain.NFC(name), "/") {
		words[part] = true
	}
}

func addMissing(words, from, in map[string]bool) {
	for word := range from {
		if !in[word] {
			words[word] = true
		}
	}
}

func (c *code) allNames(files []git.File) map[string]bool {
	found := map[string]bool{}
	files = slices.DeleteFunc(slices.Clone(files), func(f git.File) bool { return !c.holdsNames(f) })
	readCode(c.store, files, func(_ git.File, data []byte) {
		for _, line := range codeLines(data) {
			for _, name := range names(line) {
				if !found[string(name)] {
					found[string(name)] = true
				}
			}
		}
	})
	return found
}

func (c *code) allTasks(files []git.File) map[target]bool {
	found := map[target]bool{}
	c.load(files, false, true)
	for _, f := range files {
		for _, task := range c.tasks[f] {
			found[target{kind: Task, name: task, runner: runnerFor(f.Path)}] = true
		}
	}
	return found
}

// Docs lists the files of a commit whose citations are checked. Without a policy they are the default surfaces.
func Docs(store *git.Store, policy *tiers.Policy, commit git.ID) []git.File {
	pooled := policy != nil
	if !pooled {
		policy = tiers.Default()
	}
	enter := func(dir string) bool { return !strings.HasSuffix("/"+dir, "/node_modules") }
	return slices.DeleteFunc(store.Files(commit, enter), func(f git.File) bool {
		return !Checked(policy, f) || !pooled && !policy.Place(f.Path).Surface
	})
}
