package hook

import (
	"cmp"
	"os"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/git"
)

// A messageFile is the file in which Git hands a hook the message of a commit.
type messageFile struct {
	path       string
	text, tail string // before and from the scissors line, below which Git drops all
}

func readMessageFile(path string) (messageFile, error) {
	data, err := os.ReadFile(path)
	file := messageFile{path: path, text: string(data)}
	if at := strings.Index(file.text, " ------------------------ >8 ------------------------"); at >= 0 {
		at = strings.LastIndexByte(file.text[:at], '\n') + 1
		file.text, file.tail = file.text[:at], file.text[at:]
	}
	return file, err
}

// readDraft reads the message that Git hands to a hook, and returns it with the commit that it would make.
func (c *call) readDraft() (messageFile, git.Commit, error) {
	file, err := readMessageFile(c.args[0])
	if err != nil {
		return file, git.Commit{}, err
	}
	draft, err := c.draft(file)
	return file, draft, err
}

// draft returns the index as a new commit on HEAD, with the message as Git will store it.
func (c *call) draft(file messageFile) (git.Commit, error) {
	repo := c.archive.Repo
	message := file.text
	var stripErr error
	if os.Getenv("GIT_EDITOR") != ":" { // Git's sign that no editor runs, in which case comments stay
		message, stripErr = repo.StripComments(message)
	}
	tree, treeErr := repo.IndexTree()
	merged, mergeErr := repo.MergeHeads()
	if err := cmp.Or(stripErr, treeErr, mergeErr); err != nil {
		return git.Commit{}, err
	}
	return c.archive.DraftCommit(tree, message, append([]git.ID{c.archive.Commit("HEAD")}, merged...)...), nil
}

// inputFor returns what the gate is asked about one commit on this branch. Its approval may follow later.
func inputFor(commit git.Commit, trunk git.Trunk) gate.Input {
	in := gate.Input{Tip: commit.ID, Commits: []git.Commit{commit}, After: trunk.Tip(), Approvals: gate.NotYet}
	if len(commit.Parents) > 0 {
		in.Trunk = trunk.Tip()
	}
	return in
}

// commitMsg judges the index as a new commit on HEAD.
func (c *call) commitMsg() ([]Report, error) {
	file, draft, err := c.readDraft()
	if err != nil || draft.Judged() {
		return nil, err
	}
	trunk := c.archive.Trunk()
	if c.agent != "" { // an editor may have added a warrant since prepare-commit-msg ran
		if err := c.markAgent(file, draft, trunk, ""); err != nil {
			return nil, err
		}
	}
	if len(draft.Parents) < 2 {
		c.staged = c.archive.TreeOf(draft.ID)
	}
	refusal := advice.Refusal{Input: inputFor(draft, trunk), Uncommitted: true}
	reports, err := judge(c.archive, Report{Action: "commit", Refusal: refusal})
	if len(reports) > 0 && squashes(c.archive, trunk.Tip()) {
		var branch string
		branch, err = c.archive.Repo.Branch()
		reports[0].Squashed = branch != trunk.Name
	}
	return reports, err
}
