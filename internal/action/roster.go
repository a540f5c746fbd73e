package action

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/tiers"
)

// A roster tells who is among the approvers that a policy lists.
type roster struct {
	api   *github.Client
	teams map[string]*team // These are the teams whose members were asked for.
}

func newRoster(api *github.Client) roster { return roster{api, map[string]*team{}} }

type team struct {
	members []*github.User
	err     error
}

// excludes says why a user's approval does not count, or nothing.
func (r roster) excludes(ctx context.Context, approvers []string, login string) (why string, err error) {
	if tiers.Listed(approvers, login) {
		return "", nil
	}
	why = "is not an approver's"
	for _, entry := range approvers {
		org, slug, isTeam := strings.Cut(strings.TrimPrefix(entry, "@"), "/")
		if !isTeam {
			continue
		}
		member, err := r.inTeam(ctx, org, slug, login)
		switch {
		case forge.Denied(err):
			why = fmt.Sprintf("cannot be checked, because the token cannot read the team %s (%s); "+
				"GITHUB_TOKEN never can, so set the input token to one that may read the organisation's members",
				entry, forge.Cause(err))
		case member || err != nil:
			return "", err
		}
	}
	return why, nil
}

func (r roster) inTeam(ctx context.Context, org, slug, login string) (bool, error) {
	key := org + "/" + slug
	if r.teams[key] == nil {
		membership, _, err := r.api.Teams.GetTeamMembershipBySlug(ctx, org, slug, login)
		if forge.Status(err) != http.StatusNotFound {
			return membership.GetState() == "active", err
		}
		// GitHub gives that answer both for "not a member" and for "cannot see the team". Asking for the team's
		// members tells the two apart.
		members, err := forge.All(func(page github.ListOptions) ([]*github.User, *github.Response, error) {
			options := &github.TeamListTeamMembersOptions{ListOptions: page}
			return r.api.Teams.ListTeamMembersBySlug(ctx, org, slug, options)
		})
		r.teams[key] = &team{members, err}
	}
	t := r.teams[key]
	isUser := func(u *github.User) bool { return strings.EqualFold(u.GetLogin(), login) }
	return slices.ContainsFunc(t.members, isUser), t.err
}
