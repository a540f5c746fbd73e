package hook

import (
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// Check judges a revision range; by default, what HEAD adds to the upstream
// trunk, or with none, all its history. It also counts the commits that it judged.
func Check(archive *snapshot.Archive, revisions string, progress func(done, total int)) (reports []Report, commits int, err error) {
	trunk := archive.Trunk()
	tips, not := []git.ID{archive.Commit("HEAD")}, []git.ID{trunk.Upstream}
	if revisions != "" {
		if tips, not, err = archive.Range(revisions); err != nil {
			return nil, 0, err
		}
	}
	for _, tip := range tips {
		in := gate.Input{Tip: tip, After: trunk.Tip(), Progress: progress}
		if len(not) == 1 {
			in.Trunk = not[0]
		}
		found, count, err := judgeRange(archive, git.Selection{Tip: tip, Not: not}, in, Report{Action: "range"})
		if err != nil {
			return nil, 0, err
		}
		reports, commits = append(reports, found...), commits+count
	}
	return reports, commits, archive.Err()
}
