// Package thread records a GitHub issue or pull request as Markdown: its text,
// then every comment and review in the order of time. What people wrote is
// quoted, so that it cannot pass for the words of someone else.
package thread

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

// A reference names an issue or a pull request.
type reference struct {
	Owner, Repo string
	Number      int
}

func (r reference) String() string { return fmt.Sprintf("%s/%s#%d", r.Owner, r.Repo, r.Number) }

// parseRef reads OWNER/REPO#N.
func parseRef(text string) (reference, error) {
	parts := regexp.MustCompile(`^([\w-]+)/([\w.-]+)#([1-9]\d{0,8})$`).FindStringSubmatch(text)
	if parts != nil && strings.Trim(parts[2], ".") != "" {
		number, err := strconv.Atoi(parts[3])
		return reference{parts[1], parts[2], number}, err
	}
	return reference{}, fmt.Errorf("%q names no issue or pull request; write OWNER/REPO#NUMBER", text)
}

// Inputs reads the threads named OWNER/REPO#N from the GitHub that the environment names.
func Inputs(ctx context.Context, names []string) ([]verbs.Input, error) {
	inputs := make([]verbs.Input, len(names))
	for i, name := range names {
		ref, err := parseRef(name)
		if err != nil {
			return nil, err
		}
		client, err := forge.FromEnv()
		if err != nil {
			return nil, err
		}
		inputs[i], err = fetch(ctx, client, ref)
		if err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// A post is one thing that someone said.
type post struct {
	at         time.Time
	author     *github.User
	kind, text string
}

// fetch reads a thread whole, or not at all.
func fetch(ctx context.Context, client *github.Client, ref reference) (verbs.Input, error) {
	issue, _, err := client.Issues.Get(ctx, ref.Owner, ref.Repo, ref.Number)
	var posts []post
	if err == nil {
		posts, err = comments(ctx, client, ref)
	}
	if err == nil && issue.IsPullRequest() {
		var more []post
		more, err = reviews(ctx, client, ref)
		posts = append(posts, more...)
	}
	if err != nil {
		hint := ""
		if forge.Denied(err) || forge.Status(err) == http.StatusTooManyRequests {
			hint = "; check the name, and that GITHUB_TOKEN holds a token that may read the repository"
		}
		return verbs.Input{}, fmt.Errorf("read %s: %s%s", ref, forge.Cause(err), hint)
	}
	slices.SortStableFunc(posts, func(a, b post) int { return a.at.Compare(b.at) })
	return verbs.Input{
		Title:   plain.Line(issue.GetTitle()),
		Sources: []string{cmp.Or(issue.GetHTMLURL(), ref.String())},
		Data:    []byte(render(ref, issue, posts)),
	}, nil
}

func comments(ctx context.Context, client *github.Client, ref reference) (posts []post, err error) {
	all, err := forge.All(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		options := &github.IssueListCommentsOptions{ListOptions: page}
		return client.Issues.ListComments(ctx, ref.Owner, ref.Repo, ref.Number, options)
	})
	for _, c := range all {
		posts = append(posts, post{c.GetCreatedAt().Time, c.GetUser(), "Comment", c.GetBody()})
	}
	return posts, err
}

// reviews returns the submitted reviews and the comments on lines of code.
func reviews(ctx context.Context, client *github.Client, ref reference) (posts []post, err error) {
	verdicts, err := forge.All(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return client.PullRequests.ListReviews(ctx, ref.Owner, ref.Repo, ref.Number, &page)
	})
	if err != nil {
		return nil, err
	}
	drafts := map[int64]bool{}
	for _, r := range verdicts {
		switch state := r.GetState(); {
		case state == "PENDING": // only its author can see it yet
			drafts[r.GetID()] = r.GetID() != 0
		case state != "COMMENTED" || r.GetBody() != "":
			kind := "Review (" + strings.ToLower(strings.ReplaceAll(state, "_", " ")) + ")"
			posts = append(posts, post{r.GetSubmittedAt().Time, r.GetUser(), kind, r.GetBody()})
		}
	}
	remarks, err := forge.All(func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
		options := &github.PullRequestListCommentsOptions{ListOptions: page}
		return client.PullRequests.ListComments(ctx, ref.Owner, ref.Repo, ref.Number, options)
	})
	for _, c := range remarks {
		where := c.GetPath()
		if line := cmp.Or(c.GetLine(), c.GetOriginalLine()); line > 0 {
			where += ":" + strconv.Itoa(line)
		}
		if !drafts[c.GetPullRequestReviewID()] {
			posts = append(posts, post{c.GetCreatedAt().Time, c.GetUser(), "Comment on " + where, c.GetBody()})
		}
	}
	return posts, err
}

func render(ref reference, issue *github.Issue, posts []post) string {
	kind := "Issue"
	if issue.IsPullRequest() {
		kind = "Pull request"
	}
	subject := fmt.Sprintf("%s %s (%s)", kind, ref, issue.GetState())
	opening := post{issue.GetCreatedAt().Time, issue.GetUser(), subject, issue.GetBody()}
	var sections []string
	for _, p := range append([]post{opening}, posts...) {
		author := cmp.Or(p.author.GetLogin(), "a deleted user")
		section := plain.Line(fmt.Sprintf("## %s by %s, %s", p.kind, author, p.at.UTC().Format(time.DateOnly))) + "\n"
		if text := strings.TrimSpace(plain.Block(p.text)); text != "" {
			section += "\n> " + strings.ReplaceAll(text, "\n", "\n> ") + "\n"
		}
		sections = append(sections, section)
	}
	return strings.Join(sections, "\n")
}
