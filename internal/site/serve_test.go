package site_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/site"
	"poolgit/internal/standing"
)

func newServer(t *testing.T) (*site.Server, *gittest.Repo) {
	repo := gittest.New(t)
	repo.Commit("Add a policy", ".poolgit.yaml", "version: 1\n")
	repo.Commit("Add a fact\n\nWarrant: measured twice", "canonical/a.md", gittest.Item("Tokens last 15 minutes.\n"))
	withPool := func(use func(*standing.Pool) error) error {
		opened, err := git.Open(t.Context(), repo.Dir)
		if err != nil {
			return err
		}
		pool, err := standing.Open(opened, standing.Options{})
		if err != nil {
			return err
		}
		defer pool.Close()
		return use(pool)
	}
	return &site.Server{WithPool: withPool}, repo
}

// ask hands a request to the server directly, so nothing is sent anywhere.
func ask(server *site.Server, method, host, path string) (status int, body string) {
	request := httptest.NewRequest(method, path, nil)
	request.Host = host
	answer := httptest.NewRecorder()
	server.ServeHTTP(answer, request)
	return answer.Code, answer.Body.String()
}

func TestServerAnswersOnlyReadsOfItsPagesOnLoopback(t *testing.T) {
	server, _ := newServer(t)
	for _, c := range []struct {
		method, host, path string
		want               int
	}{
		{"GET", "127.0.0.1:7665", "/", http.StatusOK},
		{"GET", "LocalHost:9000", "/site.css", http.StatusOK},
		{"GET", "example.com:7665", "/", http.StatusForbidden},
		{"GET", "localhost.example.com", "/search.js", http.StatusForbidden},
		{"GET", "", "/", http.StatusForbidden},
		{"POST", "localhost", "/", http.StatusMethodNotAllowed},
		{"GET", "localhost", "/canonical/a.md", http.StatusNotFound},
		{"GET", "localhost", "/item/../.git/config", http.StatusNotFound},
		{"GET", "localhost", "/item/gone.html", http.StatusNotFound},
	} {
		if status, _ := ask(server, c.method, c.host, c.path); status != c.want {
			t.Errorf("%+v: status %d", c, status)
		}
	}
}

func TestServerIsCurrentAndKeepsPrivateCapturesUntilAsked(t *testing.T) {
	server, repo := newServer(t)
	everything := func() string {
		_, list := ask(server, "GET", "localhost", "/items.html")
		pages := list
		for _, page := range regexp.MustCompile(`item/[a-z0-9-]+\.html`).FindAllString(list, -1) {
			_, body := ask(server, "GET", "localhost", "/"+page)
			pages += body
		}
		_, texts := ask(server, "GET", "localhost", "/search.js")
		return pages + texts
	}
	everything()
	repo.Write(
		"raw/note.md", "A quokka.\n",
		"raw/auto/zebra.md", "A zebra.\n",
		"canonical/a.md", gittest.Item("Tokens last an hour.\n"),
	)
	pages := everything()
	for _, want := range []string{"<p>A quokka.", "<p>Tokens last an hour.", "<p>Tokens last 15", "Pending:"} {
		if !strings.Contains(pages, want) {
			t.Errorf("no page has %q", want)
		}
	}
	if strings.Contains(pages, "zebra") {
		t.Error("a private capture is shown")
	}
	server.Private = true
	if !strings.Contains(everything(), "<p>A zebra.") {
		t.Error("a private capture is not shown when it is asked for")
	}
}
