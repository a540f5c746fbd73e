package forge

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"
)

func serve(t *testing.T, handler http.HandlerFunc) *github.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := New(server.URL+"/api/v3", "secret")
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestFailures(t *testing.T) {
	in := func(d time.Duration) string { return strconv.FormatInt(time.Now().Add(d).Unix(), 10) }
	limit := func(remaining string, reset time.Duration) map[string]string {
		return map[string]string{"X-RateLimit-Remaining": remaining, "X-RateLimit-Reset": in(reset)}
	}
	for name, c := range map[string]struct {
		status, failures int
		headers          map[string]string
		calls, want      int
	}{
		"server error":         {500, 1, nil, 2, 0},
		"lasting server error": {502, 9, nil, 4, 502},
		"retry-after":          {429, 2, map[string]string{"Retry-After": "0"}, 3, 0},
		"secondary limit":      {403, 1, map[string]string{"Retry-After": "0"}, 2, 0},
		"limit that has reset": {403, 1, limit("0", 0), 2, 0},
		"limit for an hour":    {403, 1, limit("0", time.Hour), 1, 429},
		"forbidden":            {403, 1, limit("9", 0), 1, 403},
		"not found":            {404, 1, nil, 1, 404},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			calls := 0
			client := serve(t, func(w http.ResponseWriter, _ *http.Request) {
				calls++
				if calls <= c.failures {
					for key, value := range c.headers {
						w.Header().Set(key, value)
					}
					w.WriteHeader(c.status)
				}
				fmt.Fprint(w, "{}")
			})
			_, err := Repository(t.Context(), client, "o", "r")
			if calls != c.calls || Status(err) != c.want || (err == nil) != (c.want == 0) {
				t.Errorf("%d calls and error %v, want %d calls and status %d", calls, err, c.calls, c.want)
			}
		})
	}
}

func TestAllFollowsPagesPastTheLastAllowedCall(t *testing.T) {
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.URL.Query().Get("page"))
		if page < 3 {
			w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, page+1))
		}
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(time.Now().Unix()+60, 10))
		fmt.Fprintf(w, `[{"id": %d}]`, page)
	})
	reviews, err := All(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return client.PullRequests.ListReviews(t.Context(), "o", "r", 1, &page)
	})
	var ids []int64
	for _, review := range reviews {
		ids = append(ids, review.GetID())
	}
	if err != nil || !slices.Equal(ids, []int64{1, 2, 3}) {
		t.Errorf("got %v, %v", ids, err)
	}
}

func TestTokenStaysWithTheAPI(t *testing.T) {
	var got []string
	note := func(r *http.Request) { got = append(got, r.Header.Get("Authorization")) }
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		note(r)
		fmt.Fprint(w, "{}")
	}))
	defer other.Close()
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		note(r)
		http.Redirect(w, r, other.URL, http.StatusMovedPermanently)
	})
	_, err := Repository(t.Context(), client, "o", "r")
	if err != nil || !slices.Equal(got, []string{"Bearer secret", ""}) {
		t.Errorf("the two servers got %q; error %v", got, err)
	}
}

func TestBadAddress(t *testing.T) {
	if _, err := New("localhost", ""); err == nil || !strings.Contains(err.Error(), "GITHUB_API_URL") {
		t.Errorf("got %v", err)
	}
}

func TestCustomPropertyThatIsAList(t *testing.T) {
	client := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"base": {"repo": {"custom_properties": {"teams": ["a", "b"]}, "name": "r"}}, "title": "T"}`)
	})
	pull, err := Pull(t.Context(), client, "o", "r", 1)
	if err != nil || pull.GetTitle() != "T" || pull.GetBase().GetRepo().GetName() != "r" {
		t.Errorf("got %v, %v", pull, err)
	}
}
