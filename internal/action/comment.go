package action

import (
	"context"
	"strings"
	"sync"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
)

// marker begins the Action's comment.
const marker = "<!-- poolgit -->\n"

// comment keeps one comment on the pull request up to date. A failure is only a warning.
func (j *job) comment(ctx context.Context, r *report) {
	if !j.comments {
		return
	}
	err := j.writeComment(ctx, marker+r.markdown(maxComment-len(marker)), r.empty())
	if err == nil || r.empty() {
		return
	}
	text := "The report is in the job summary only, because the comment could not be posted: %s."
	if forge.Denied(err) {
		text += " That takes the permission pull-requests: write, which a run for a fork never has."
	}
	r.warn(say(text, forge.Cause(err)))
}

func (j *job) writeComment(ctx context.Context, body string, onlyEdit bool) error {
	e := j.event
	own, err := j.ownComment(ctx)
	switch {
	case err != nil || own.GetBody() == body:
	case own != nil:
		_, _, err = j.api.Issues.EditComment(ctx, e.owner, e.repo, own.GetID(), &github.IssueComment{Body: &body})
	case !onlyEdit:
		_, _, err = j.api.Issues.CreateComment(ctx, e.owner, e.repo, e.Number, &github.IssueComment{Body: &body})
	}
	return err
}

// ownComment finds the Action's comment. Anyone can copy the marker, so it must
// also be by an app, or by the user whose token this is.
func (j *job) ownComment(ctx context.Context) (*github.IssueComment, error) {
	comments, err := forge.All(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		options := &github.IssueListCommentsOptions{ListOptions: page}
		return j.api.Issues.ListComments(ctx, j.event.owner, j.event.repo, j.event.Number, options)
	})
	isOwn := j.authorTest(ctx)
	for _, c := range comments {
		if strings.HasPrefix(c.GetBody(), marker) && isOwn(c.GetUser()) {
			return c, nil
		}
	}
	return nil, err
}

// authorTest returns a test of whether an author is an app, or the user whose token this is.
func (j *job) authorTest(ctx context.Context) func(*github.User) bool {
	self := sync.OnceValue(func() string {
		user, _, _ := j.api.Users.Get(ctx, "") // an app's token has no user
		return user.GetLogin()
	})
	return func(author *github.User) bool {
		return strings.HasSuffix(author.GetLogin(), "[bot]") || author.GetType() == "Bot" || author.GetLogin() == self()
	}
}
