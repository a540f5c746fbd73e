package hook

import (
	"cmp"
	"os"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// commitMsg judges the index as a new commit on HEAD. If the commit is the author's own work, and
// no merge, it sets staged to its tree.
func commitMsg(archive *snapshot.Archive, file string, staged *git.ID) ([]Report, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	repo := archive.Repo
	message := string(data)
	if at := strings.Index(message, " ------------------------ >8 ------------------------"); at >= 0 {
		message = message[:strings.LastIndexByte(message[:at], '\n')+1]
	}
	if os.Getenv("GIT_EDITOR") != ":" { // Git's sign that no editor ran, in which case comments stay
		if message, err = repo.StripComments(message); err != nil {
			return nil, err
		}
	}
	tree, treeErr := repo.IndexTree()
	merged, mergeErr := repo.MergeHeads()
	if err := cmp.Or(treeErr, mergeErr); err != nil {
		return nil, err
	}
	draft := archive.DraftCommit(tree, message, append([]git.ID{archive.Commit("HEAD")}, merged...)...)
	if draft.Judged() {
		return nil, nil
	}
	if len(merged) == 0 {
		*staged = tree
	}
	trunk := archive.Trunk()
	in := gate.Input{Tip: draft.ID, Commits: []git.Commit{draft}, Trunk: trunk.Tip()}
	if len(draft.Parents) == 0 {
		in.Trunk, in.After = "", trunk.Tip()
	}
	reports, err := judge(archive, in, Report{Action: "commit", Refusal: advice.Refusal{Uncommitted: true}})
	if len(reports) > 0 && squashes(archive, trunk.Tip()) {
		var branch string
		branch, err = repo.Branch()
		reports[0].Squashed = branch != trunk.Name
	}
	return reports, err
}
