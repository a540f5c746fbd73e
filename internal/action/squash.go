package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A squashBody is the repository's setting for what follows a squashed commit's subject.
type squashBody string

const (
	commitMessages squashBody = "COMMIT_MESSAGES" // This is GitHub's default.
	description    squashBody = "PR_BODY"
	blank          squashBody = "BLANK"
)

// squashBody returns the setting as the event gives it, or nothing.
func (e *event) squashBody(pull *github.PullRequest) squashBody {
	return squashBody(cmp.Or(pull.GetBase().GetRepo().GetSquashMergeCommitMessage(), e.Repository.SquashBody))
}

// squashSetting reads the setting from the event, else from the API. It is empty if neither says.
func (j *job) squashSetting(ctx context.Context, pull *github.PullRequest) (squashBody, error) {
	setting := j.event.squashBody(pull)
	if setting == "" && j.apiURL != "" {
		repo, err := forge.Repository(ctx, j.api, j.event.owner, j.event.repo)
		if err != nil && !forge.Denied(err) && j.token != "" { // Without a token the API may well refuse.
			return "", fmt.Errorf("read the repository's squash setting: %s", forge.Cause(err))
		}
		setting = squashBody(repo.GetSquashMergeCommitMessage())
	}
	if !slices.Contains([]squashBody{"", commitMessages, description, blank}, setting) {
		return "", fmt.Errorf("the repository's squash setting %q is not known, "+
			"so neither is the message that will land", setting)
	}
	return setting, nil
}

// squashWarnings names the Ratifies lines that the squashed commit will not have,
// and says so if the verdict rests on a setting that could not be read.
func (l *landing) squashWarnings() []note {
	if l.squash == "" {
		return nil
	}
	var notes []note
	if l.assumed && !l.messageIsFixed() && len(l.vouched()) > 0 {
		notes = append(notes, note{phrase: say("The repository's squash setting could not be read, " +
			"so GitHub's default is assumed: the squashed commit keeps the commit messages.")})
	}
	claimed := l.described().Ratifies
	for _, c := range l.branch {
		claimed = append(claimed, provenance.ParseMessage(c.Message).Ratifies...)
	}
	kept := tiers.NewPathSet(l.ratified()...)
	for _, name := range sorted(claimed) {
		if !kept.Covers(name) {
			text := "The squash would drop its ratification, so it would not be renewed. " + l.place()
			line := provenance.RatifiesLine(name)
			notes = append(notes, note{name, say(text+" %s, beside a %s line.", line, "Warrant:")})
		}
	}
	return notes
}
