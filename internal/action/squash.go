package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// A squashBody is the repository's setting for what follows a squashed commit's subject.
type squashBody string

const (
	commitMessages squashBody = "COMMIT_MESSAGES" // GitHub's default
	description    squashBody = "PR_BODY"
	blank          squashBody = "BLANK"
)

// squashBody returns the setting as the event gives it, or nothing.
func (e *event) squashBody(pull *github.PullRequest) squashBody {
	return squashBody(cmp.Or(pull.GetBase().GetRepo().GetSquashMergeCommitMessage(), e.Repository.SquashBody))
}

// squashSetting reads the setting from the event, else from the API; it is empty if neither says.
// On a re-run, whose event is the old one, it first brings the pull request's text up to date.
func (j *job) squashSetting(ctx context.Context, pull *github.PullRequest) (squashBody, error) {
	e := j.event
	setting := string(e.squashBody(pull))
	if j.rerun && e.PullRequest != nil && j.token != "" {
		current, _, err := j.api.PullRequests.Get(ctx, e.owner, e.repo, e.Number)
		if err == nil {
			pull.Title, pull.Body = current.Title, current.Body
			setting = cmp.Or(current.GetBase().GetRepo().GetSquashMergeCommitMessage(), setting)
		} else if !forge.Denied(err) {
			return "", fmt.Errorf("read the pull request: %s", forge.Cause(err))
		}
	}
	if setting == "" && j.apiURL != "" {
		repo, _, err := j.api.Repositories.Get(ctx, e.owner, e.repo)
		if err != nil && !forge.Denied(err) && j.token != "" { // without a token no answer is owed
			return "", fmt.Errorf("read the repository's squash setting: %s", forge.Cause(err))
		}
		setting = repo.GetSquashMergeCommitMessage()
	}
	body := squashBody(setting)
	if !slices.Contains([]squashBody{"", commitMessages, description, blank}, body) {
		return "", fmt.Errorf("the repository's squash setting %q is not known, so neither is the message that will land", setting)
	}
	return body, nil
}

// message returns the message that GitHub offers for the squashed commit. Its
// subject may be a lone commit's instead, but no warrant counts there.
func (s squashBody) message(pull *github.PullRequest, branch []git.Commit) string {
	message := fmt.Sprintf("%s (#%d)\n\n", provenance.MessageText(pull.GetTitle()), pull.GetNumber())
	own := slices.DeleteFunc(slices.Clone(branch), func(c git.Commit) bool { return len(c.Parents) > 1 })
	switch {
	case s == description:
		return message + pull.GetBody()
	case s == blank:
		return message
	case len(own) == 1:
		_, body, _ := strings.Cut(strings.TrimSpace(own[0].Message), "\n")
		return message + body
	}
	entries := make([]string, len(own))
	for i, c := range own {
		entries[i] = "* " + strings.TrimSpace(c.Message)
	}
	return message + strings.Join(entries, "\n\n")
}

// place says where a line must stand for the squashed commit to have it.
func (s squashBody) place() string {
	switch s {
	case description:
		return "This repository's squash setting (PR_BODY) keeps only the pull request's description, so put this in the description:"
	case commitMessages:
		return "This repository's squash setting (COMMIT_MESSAGES) keeps only the commit messages, so put this in a commit message, below the subject:"
	}
	return "This repository's squash setting (BLANK) keeps no message, so nothing can carry it. Under Settings, General, Pull Requests, " +
		"make the default commit message include the description or the commit details, and put this there:"
}

// described returns what the pull request's description claims.
func (l *landing) described() provenance.Warrant {
	return provenance.ParseMessage("subject\n\n" + l.pull.GetBody())
}

// squashWarnings names the Ratifies lines that the squashed commit will not have,
// and says so if the verdict rests on a setting that could not be read.
func (l *landing) squashWarnings() []note {
	if l.squash == "" {
		return nil
	}
	claimed := l.described().Ratifies
	for _, c := range l.branch {
		claimed = append(claimed, provenance.ParseMessage(c.Message).Ratifies...)
	}
	slices.Sort(claimed)
	kept := l.ratified()
	var notes []note
	if l.assumed && len(l.vouched()) > 0 {
		notes = append(notes, note{phrase: say("The repository's squash setting could not be read, so GitHub's default is assumed: the squashed commit keeps the commit messages.")})
	}
	for _, name := range slices.Compact(claimed) {
		if !covers(kept, name) {
			notes = append(notes, note{name, say("The squash would drop its ratification, so it would not be renewed. "+l.squash.place()+" %s, beside a %s line.",
				provenance.RatifiesLine(name), "Warrant:")})
		}
	}
	return notes
}
