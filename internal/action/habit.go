package action

import (
	"regexp"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// UsualLanding tells from a trunk's latest commits how its pull requests are merged. GitHub ends
// the subject of a squashed commit with the pull request's number. Where merges are as common as
// those, or there are neither, the answer is merge, under which every commit is judged.
func UsualLanding(repo *git.Repo, trunk git.ID) (tiers.Landing, error) {
	if trunk == "" {
		return tiers.LandByMerge, nil
	}
	out, err := repo.Run("rev-list", "--first-parent", "--max-count=50", "--no-commit-header", "--format=%P%x09%s",
		string(trunk))
	numbered := regexp.MustCompile(`\(#\d+\)\s*$`)
	var merges, squashes int
	for line := range strings.Lines(out) {
		parents, subject, _ := strings.Cut(line, "\t")
		switch isMerge := strings.Contains(parents, " "); {
		case isMerge && (numbered.MatchString(subject) || strings.HasPrefix(subject, "Merge pull request ")):
			merges++
		case !isMerge && numbered.MatchString(subject):
			squashes++
		}
	}
	if squashes > merges {
		return tiers.LandBySquash, err
	}
	return tiers.LandByMerge, err
}
