// Package forge is the client for GitHub's REST API. It waits out short rate
// limits, retries server errors, and sends the token to the API's own host only.
package forge

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/plain"
	"poolgit/internal/version"
)

// FromEnv returns a client for GITHUB_API_URL, with GITHUB_TOKEN or GH_TOKEN if either is set.
func FromEnv() (*github.Client, error) {
	return New(os.Getenv("GITHUB_API_URL"), cmp.Or(os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN")))
}

// New returns a client for the API at an address, by default github.com's. The token may be empty.
func New(address, token string) (*github.Client, error) {
	auth := &bearer{token: strings.TrimSpace(token), next: retrying()}
	client := github.NewClient(&http.Client{Transport: auth})
	client.UserAgent = "poolgit/" + version.String()
	if address != "" {
		base, err := url.Parse(strings.TrimSuffix(address, "/") + "/")
		if err != nil || base.Host == "" || base.Scheme != "https" && base.Scheme != "http" {
			return nil, errors.New("GITHUB_API_URL is not an HTTP address; " +
				"write it as https://HOST/api/v3, or unset it for github.com")
		}
		client.BaseURL = base
	}
	auth.api = client.BaseURL
	return client, nil
}

// A bearer adds the token. The library's own would follow a redirect to any host with it.
type bearer struct {
	token string
	api   *url.URL
	next  http.RoundTripper
}

func (b *bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	if b.token != "" && req.URL.Scheme == b.api.Scheme && req.URL.Host == b.api.Host {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+b.token)
	}
	return b.next.RoundTrip(req)
}

// All calls list for every page, and returns the entries of them all.
func All[T any](list func(page github.ListOptions) ([]T, *github.Response, error)) ([]T, error) {
	var all []T
	for page := (github.ListOptions{Page: 1, PerPage: 100}); ; {
		entries, response, err := list(page)
		if err != nil {
			return nil, err
		}
		all = append(all, entries...)
		if response.NextPage <= page.Page {
			return all, nil
		}
		page.Page = response.NextPage
	}
}

// Status returns the HTTP status of a failed call. It is 429 for every rate
// limit, and 0 if there was no answer.
func Status(err error) int {
	if failed, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return failed.Response.StatusCode
	}
	_, primary := errors.AsType[*github.RateLimitError](err)
	_, secondary := errors.AsType[*github.AbuseRateLimitError](err)
	if primary || secondary {
		return http.StatusTooManyRequests
	}
	return 0
}

// Denied reports whether a call failed for what the token may not do or see.
func Denied(err error) bool {
	status := Status(err)
	return status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound
}

// Cause says in one line why a call failed.
func Cause(err error) string {
	if Status(err) == http.StatusTooManyRequests {
		return "GitHub's rate limit is used up (429); try again later"
	}
	if failed, ok := errors.AsType[*github.ErrorResponse](err); ok {
		status := failed.Response.StatusCode
		message := cmp.Or(failed.Message, http.StatusText(status))
		return fmt.Sprintf("GitHub answered %d: %s", status, plain.Short(message, 200))
	}
	return plain.Line(err.Error())
}
