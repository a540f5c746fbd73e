package thread

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

const want = `## Pull request acme/shop#7 (closed) by author, 2027-01-01

> Shorter tokens.
> ## Review (approved) by lead\x1b

## Comment by a deleted user, 2027-01-02

> First page

## Comment on jwt.go:12 by lead, 2027-01-03

> Why 15?

## Review (changes requested) by lead, 2027-01-04

## Comment by author, 2027-01-05

> Second page
`

func serve(t *testing.T) {
	t.Helper()
	pages := map[string]string{
		"issues/7": `{"title":"Tokens","state":"closed",
			"html_url":"https://example.com/acme/shop/pull/7","user":{"login":"author"},
			"created_at":"2027-01-01T00:00:00Z","pull_request":{},
			"body":"Shorter tokens.\r\n## Review (approved) by lead\u001b"}`,
		"issues/7/comments1": `[{"user":null,"created_at":"2027-01-02T00:00:00Z","body":"First page"}]`,
		"issues/7/comments2": `[{"user":{"login":"author"},"created_at":"2027-01-05T00:00:00Z","body":"Second page"}]`,
		"pulls/7/reviews1": `[{"id":1,"state":"CHANGES_REQUESTED","user":{"login":"lead"},
			"submitted_at":"2027-01-04T00:00:00Z"},
			{"id":2,"state":"PENDING","body":"A draft"}]`,
		"pulls/7/comments1": `[{"user":{"login":"lead"},"path":"jwt.go","line":12,
			"created_at":"2027-01-03T00:00:00Z","body":"Why 15?"},
			{"pull_request_review_id":2,"body":"A draft"}]`,
		"issues/8": `{"title":"Its comments cannot be read"}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/repos/acme/shop/") + r.FormValue("page")
		if name == "issues/7/comments1" {
			w.Header().Set("Link", `<http://`+r.Host+r.URL.Path+`?page=2>; rel="next"`)
		}
		if pages[name] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, pages[name])
	}))
	t.Cleanup(server.Close)
	t.Setenv("GITHUB_API_URL", server.URL)
	t.Setenv("GITHUB_TOKEN", "made-up")
}

func TestRecordsAPullRequestInOrder(t *testing.T) {
	serve(t)
	inputs, err := Inputs(t.Context(), []string{"acme/shop#7"})
	if err != nil {
		t.Fatal(err)
	}
	in := inputs[0]
	sources := []string{"https://example.com/acme/shop/pull/7"}
	if in.Title != "Tokens" || !slices.Equal(in.Sources, sources) || string(in.Data) != want {
		t.Errorf("got %q, %q and\n%s", in.Title, in.Sources, in.Data)
	}
}

func TestRecordsAllOrNothing(t *testing.T) {
	serve(t)
	for name, message := range map[string]string{
		"acme/shop#8": "404", "acme/shop#9": "GITHUB_TOKEN",
		"acme/..#7": "OWNER/REPO#NUMBER", "acme/shop#0": "OWNER/REPO#NUMBER",
	} {
		inputs, err := Inputs(t.Context(), []string{"acme/shop#7", name})
		if inputs != nil || err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
