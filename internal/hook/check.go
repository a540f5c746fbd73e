package hook

import (
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// Check judges a revision range; by default, what HEAD adds to the upstream
// trunk, or with none, all its history. It also counts the commits that it judged.
func Check(
	archive *snapshot.Archive, revisions string, progress func(done, total int),
) (reports []Report, commits int, err error) {
	trunk := archive.Trunk()
	tips := []git.ID{archive.Commit("HEAD")}
	not := []git.ID{trunk.Upstream}
	if revisions != "" {
		tips, not, err = archive.Range(revisions)
		if err != nil {
			return nil, 0, err
		}
	}
	for _, tip := range tips {
		report := Report{Action: "range"}
		report.Input = gate.Input{Tip: tip, After: trunk.Tip(), Progress: progress}
		if len(not) == 1 {
			report.Input.Trunk = not[0]
		}
		found, count, err := judgeRange(archive, git.Selection{Tip: tip, Not: not}, report)
		if err != nil {
			return nil, 0, err
		}
		reports = append(reports, found...)
		commits += count
	}
	return reports, commits, archive.Err()
}
