// Package forgetest is a fake GitHub for tests: the part of the REST API that
// the Action uses, for one pull request, over HTTP on loopback.
package forgetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
)

// Token is the only token that the server accepts.
const Token = "fake-token-for-tests"

// pageSize is small, whatever the client asks for, so that paging is cheap to provoke.
const pageSize = 30

// A Server holds the state of a repository. Tests set and read it between runs.
type Server struct {
	URL string

	Repository github.Repository
	Pull       *github.PullRequest
	EditedAt   *time.Time // of the description
	Timeline   []forge.Event
	Reviews    []*github.PullRequestReview
	Comments   []*github.IssueComment
	Issues     []*github.Issue
	Teams      map[string][]string // the members of those that the token can read
	Runs       []*github.WorkflowRun
	ReadOnly   bool             // as the token of a fork's run is
	Failures   map[string][]int // by the end of a path, the statuses of its next answers

	// Answered is called after each request, so that a test can change the state during a run.
	Answered func(path string)

	Calls  []string
	Reruns []int64

	mu sync.Mutex
}

// New starts a server for the length of a test.
func New(t testing.TB) *Server {
	s := new(Server)
	routes := s.routes()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.Calls = append(s.Calls, r.Method+" "+r.URL.Path)
		if status := s.refusal(r); status != 0 {
			if status == http.StatusTooManyRequests {
				w.Header().Set("Retry-After", "0")
			}
			w.WriteHeader(status)
			return
		}
		routes.ServeHTTP(w, r)
		if s.Answered != nil {
			s.Answered(r.URL.Path)
		}
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Server) refusal(r *http.Request) int {
	for suffix, statuses := range s.Failures {
		if strings.HasSuffix(r.URL.Path, suffix) && len(statuses) > 0 {
			s.Failures[suffix] = statuses[1:]
			return statuses[0]
		}
	}
	switch {
	case r.Header.Get("Authorization") != "Bearer "+Token:
		return http.StatusUnauthorized
	case s.ReadOnly && r.Method != http.MethodGet && r.URL.Path != "/graphql":
		return http.StatusForbidden
	}
	return 0
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	// A handler returns the answer, or nil for 404.
	handle := func(pattern string, handler func(http.ResponseWriter, *http.Request) any) {
		pattern = strings.Replace(pattern, "~", "/repos/{owner}/{repo}", 1)
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			answer := handler(w, r)
			if answer == nil || json.NewEncoder(w).Encode(answer) != nil {
				http.NotFound(w, r)
			}
		})
	}
	handle("GET ~", func(http.ResponseWriter, *http.Request) any { return s.Repository })
	handle("GET ~/pulls/{n}", func(http.ResponseWriter, *http.Request) any { return s.Pull })
	handle("GET ~/pulls/{n}/reviews", func(w http.ResponseWriter, r *http.Request) any {
		return page(w, r, s.Reviews)
	})
	handle("GET ~/issues/{n}/timeline", func(w http.ResponseWriter, r *http.Request) any {
		return page(w, r, s.Timeline)
	})
	handle("GET ~/issues/{n}/comments", func(w http.ResponseWriter, r *http.Request) any {
		return page(w, r, s.Comments)
	})
	handle("POST ~/issues/{n}/comments", func(_ http.ResponseWriter, r *http.Request) any {
		bot := &github.User{Login: new("github-actions[bot]")}
		comment := &github.IssueComment{ID: new(int64(len(s.Comments) + 1)), User: bot}
		s.Comments = append(s.Comments, comment)
		return update(r, comment)
	})
	handle("PATCH ~/issues/comments/{id}", func(_ http.ResponseWriter, r *http.Request) any {
		return update(r, s.Comments[id(r)-1])
	})
	handle("GET ~/issues", func(w http.ResponseWriter, r *http.Request) any { return page(w, r, s.Issues) })
	handle("POST ~/issues", func(_ http.ResponseWriter, r *http.Request) any {
		bot := &github.User{Login: new("github-actions[bot]")}
		s.Issues = append(s.Issues, &github.Issue{Number: new(len(s.Issues) + 1), User: bot, State: new("open")})
		return updateIssue(r, s.Issues[len(s.Issues)-1])
	})
	handle("PATCH ~/issues/{id}", func(_ http.ResponseWriter, r *http.Request) any {
		return updateIssue(r, s.Issues[id(r)-1])
	})
	handle("GET ~/actions/runs", func(w http.ResponseWriter, r *http.Request) any {
		return github.WorkflowRuns{WorkflowRuns: page(w, r, s.Runs)}
	})
	handle("POST ~/actions/runs/{id}/rerun-failed-jobs", func(_ http.ResponseWriter, r *http.Request) any {
		s.Reruns = append(s.Reruns, id(r))
		return struct{}{}
	})
	handle("GET /orgs/{org}/teams/{team}/memberships/{user}", func(_ http.ResponseWriter, r *http.Request) any {
		if !slices.Contains(s.Teams[r.PathValue("team")], r.PathValue("user")) {
			return nil
		}
		return github.Membership{State: new("active")}
	})
	handle("GET /orgs/{org}/teams/{team}/members", func(w http.ResponseWriter, r *http.Request) any {
		var members []github.User
		for _, login := range s.Teams[r.PathValue("team")] {
			members = append(members, github.User{Login: &login})
		}
		if members == nil {
			return nil
		}
		return page(w, r, members)
	})
	handle("POST /graphql", func(http.ResponseWriter, *http.Request) any {
		return map[string]any{"data": map[string]any{"node": map[string]any{"lastEditedAt": s.EditedAt}}}
	})
	return mux
}

func id(r *http.Request) int64 {
	n, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // zero names nothing
	return n
}

func update(r *http.Request, value any) any {
	if json.NewDecoder(r.Body).Decode(value) != nil {
		return nil
	}
	return value
}

func updateIssue(r *http.Request, issue *github.Issue) any {
	var request github.IssueRequest
	if update(r, &request) == nil {
		return nil
	}
	issue.Title = request.Title
	issue.Body = request.Body
	issue.State = cmp.Or(request.State, issue.State)
	return issue
}

func page[T any](w http.ResponseWriter, r *http.Request, all []T) []T {
	number, _ := strconv.Atoi(r.URL.Query().Get("page")) // zero is the first page too
	start := min(max(number-1, 0)*pageSize, len(all))
	if start+pageSize < len(all) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, max(number, 1)+1))
	}
	return all[start:min(start+pageSize, len(all))]
}
