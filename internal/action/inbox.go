package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/inbox"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

const (
	inboxMarker = "<!-- poolgit inbox -->\n" // It begins the issue's text.
	inboxLabel  = "poolgit-inbox"
)

// keepsInbox reports whether the event is one with nothing to judge, on which the inbox is published.
func (s settings) keepsInbox() bool { return s.eventName == onSchedule || s.eventName == onDispatch }

// runInbox returns the exit status of such a run. Entries fail nothing.
func (j *job) runInbox(ctx context.Context, log runnerLog) int {
	err := j.publishInbox(ctx, log)
	if err == nil {
		return 0
	}
	j.writeError(log, "poolgit: the inbox was not published", err)
	return 2
}

// publishInbox puts the inbox in the job summary and in one issue.
func (j *job) publishInbox(ctx context.Context, log runnerLog) error {
	entries, err := j.readInbox()
	if err != nil {
		return err
	}
	log.print("poolgit: " + inboxTitle(entries))
	if err := appendTo(j.summaryPath, inboxMarkdown(entries, maxSummary)); err != nil {
		return err
	}
	if j.token == "" {
		return errors.New("the inbox's issue needs a token")
	}
	err = j.keepIssue(ctx, entries)
	switch {
	case forge.Denied(err):
		return fmt.Errorf("write the inbox's issue, which takes the permission issues: write: %s", forge.Cause(err))
	case err != nil:
		return fmt.Errorf("write the inbox's issue: %s", forge.Cause(err))
	}
	return nil
}

// readInbox returns the inbox of what is committed. A runner that is kept between jobs may hold more than that.
func (j *job) readInbox() ([]inbox.Entry, error) {
	trunk, err := j.trunkName()
	if err != nil {
		return nil, err
	}
	tip, err := j.fetch(trunk)
	if err != nil {
		return nil, err
	}
	pool, err := standing.Open(j.archive.Repo, standing.Options{At: string(tip)})
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	uncommitted := map[*standing.Item]bool{}
	for _, it := range pool.Items {
		editedHere := it.Origin != standing.FromTrunk && !it.Captured() &&
			pool.Archive.Lookup(tip, it.Path).ID != it.ID
		uncommitted[it] = it.Captured() || editedHere
	}
	seen := view.Everything(pool)
	seen.Hide(func(it *standing.Item) bool { return uncommitted[it] })
	return inbox.Of(pool, seen)
}

// keepIssue brings the issue up to date. It is open while the inbox has entries, and closed while it has none.
func (j *job) keepIssue(ctx context.Context, entries []inbox.Entry) error {
	e := j.event
	own, err := j.ownIssue(ctx)
	if err != nil {
		return err
	}
	body := inboxMarker + inboxMarkdown(entries, maxComment-len(inboxMarker))
	request := &github.IssueRequest{Title: new("poolgit: " + inboxTitle(entries)), Body: &body}
	state := "open"
	if len(entries) == 0 {
		state = "closed"
	}
	switch {
	case own == nil && len(entries) > 0:
		request.Labels = &[]string{inboxLabel}
		_, _, err = j.api.Issues.Create(ctx, e.owner, e.repo, request)
	case own != nil && own.GetBody() != body: // One that a person has closed stays so until its entries change.
		request.State = &state
		_, _, err = j.api.Issues.Edit(ctx, e.owner, e.repo, own.GetNumber(), request)
	}
	return err
}

func (j *job) ownIssue(ctx context.Context) (*github.Issue, error) {
	issues, err := forge.All(func(page github.ListOptions) ([]*github.Issue, *github.Response, error) {
		options := &github.IssueListByRepoOptions{State: "all", Labels: []string{inboxLabel}, ListOptions: page}
		return j.api.Issues.ListByRepo(ctx, j.event.owner, j.event.repo, options)
	})
	isOwn := j.authorTest(ctx)
	at := slices.IndexFunc(issues, func(issue *github.Issue) bool {
		return !issue.IsPullRequest() && strings.HasPrefix(issue.GetBody(), inboxMarker) && isOwn(issue.GetUser())
	})
	if at < 0 {
		return nil, err
	}
	return issues[at], err
}

func inboxTitle(entries []inbox.Entry) string {
	if len(entries) == 0 {
		return "nothing needs a person"
	}
	return "the inbox has " + plain.Count(len(entries), "thing") + " for a person to decide"
}

// inboxMarkdown renders the inbox, with its lists as long as the limit allows.
func inboxMarkdown(entries []inbox.Entry, limit int) string {
	return fitted(limit, func(p *page) {
		if len(entries) == 0 {
			p.WriteString("Nothing needs a person.\n")
			return
		}
		p.WriteString("In a clone, `poolgit review` walks through these, the most harmful first.\n")
		for _, kind := range inbox.Kinds {
			heading := string(kind)
			if kind.Guess() {
				heading += " (guessed from the words alone)"
			}
			ofKind := slices.DeleteFunc(slices.Clone(entries), func(e inbox.Entry) bool { return e.Kind != kind })
			list(p, heading, ofKind, p.entry)
		}
	})
}

func (p *page) entry(e inbox.Entry) {
	p.bullet(0, say("%s: %s", e.Subject(), e.Why))
	for _, quote := range e.Evidence {
		p.bullet(1, say("%s says %s", quote.Path, quote.Text))
	}
	p.block("sh", []string{e.Command})
	p.WriteString("\n")
}
