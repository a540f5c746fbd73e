package action

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
	"pgregory.net/rapid"

	"poolgit/internal/proptest"
	"poolgit/internal/provenance"
)

func (w *world) autoSquash(message string) {
	w.hub.Pull.AutoMerge = &github.PullRequestAutoMerge{MergeMethod: new("squash"), CommitMessage: &message}
}

func TestAutoMergeMessageIsWhatLands(t *testing.T) {
	w := newWorld(t, "landing: merge")
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.autoSquash("Tidied by hand")
	w.pull().want(1, "warrant-missing", "Disable it, and enable it again")
	w.autoSquash("Warrant: said at the merge")
	w.pull().want(0, "said at the merge")
	w.hub.Pull.AutoMerge.CommitMessage = nil
	w.pull().want(0, "agreed in review")
}

func TestLongDescriptionSurvivesItsWrapping(t *testing.T) {
	const long = "canonical/payments/refunds/partial-refunds-are-settled-by-the-ledger.md"
	grounds := strings.Repeat("the ledger team agreed ", 6) + "at last"
	w := newWorld(t, "landing: squash")
	w.onMain("Settle"+warranted, files{long: settled("By the ledger.")})
	w.commit("Capture", files{"raw/notes.md": "notes\n"})
	w.hub.Repository.SquashMergeCommitMessage = new("PR_BODY")
	w.hub.Pull.Body = new("Warrant: " + grounds + "\r\nRatifies: " + long)
	w.pull().want(0, "- `"+long+"`\n  - Grounds: `"+grounds+"`", "!::warning")
}

func TestWrappingLosesNoGroundsAndNoPath(t *testing.T) {
	word := rapid.StringMatching(`[a-zé]{5,12}|https://example\.com/[a-z]{40,70}`)
	path := rapid.StringMatching(`canonical(/[a-z]{1,30}( [a-z]{1,20})?){1,3}(\.md)?`)
	proptest.Check(t, 300, func(t *rapid.T) {
		grounds := strings.Join(rapid.SliceOfN(word, 1, 30).Draw(t, "words"), " ")
		paths := rapid.SliceOfN(path, 1, 4).Draw(t, "paths")
		separator := rapid.SampledFrom([]string{", ", "\nRatifies: "}).Draw(t, "separator")
		text := "Warrant: " + grounds + "\nRatifies: " + strings.Join(paths, separator) + "\n\nThanks."
		got := provenance.ParseMessage("Subject\n\n" + wrap(text))
		lost := slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(got.Ratifies, path) })
		if got.Grounds != grounds || lost {
			t.Fatalf("%q gives %+v", wrap(text), got)
		}
	})
}
