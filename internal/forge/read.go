package forge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"
)

// Decode reads JSON that may hold a repository. go-github takes every custom property for a
// string, though one can be a list. Nothing here uses them, and the rest is read all the same.
func Decode(data []byte, value any) error {
	err := json.Unmarshal(data, value)
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if ok && strings.Contains(mismatch.Field, "custom_properties") {
		return nil
	}
	return err
}

func get[T any](ctx context.Context, client *github.Client, path string) (value T, _ *github.Response, _ error) {
	request, err := client.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return value, nil, err
	}
	var data json.RawMessage
	response, err := client.Do(ctx, request, &data)
	if err == nil {
		err = Decode(data, &value)
	}
	return value, response, err
}

// Repository reads a repository's settings.
func Repository(ctx context.Context, client *github.Client, owner, repo string) (*github.Repository, error) {
	value, _, err := get[*github.Repository](ctx, client, fmt.Sprintf("repos/%s/%s", owner, repo))
	return value, err
}

// Pull reads a pull request.
func Pull(ctx context.Context, client *github.Client, owner, repo string, number int) (*github.PullRequest, error) {
	value, _, err := get[*github.PullRequest](ctx, client, fmt.Sprintf("repos/%s/%s/pulls/%d", owner, repo, number))
	return value, err
}

// An Event is something that happened to a pull request.
type Event struct {
	Kind string    `json:"event"`
	At   time.Time `json:"created_at"`
}

// Timeline reads all that has happened to a pull request.
func Timeline(ctx context.Context, client *github.Client, owner, repo string, number int) ([]Event, error) {
	path := fmt.Sprintf("repos/%s/%s/issues/%d/timeline", owner, repo, number)
	return All(func(page github.ListOptions) ([]Event, *github.Response, error) {
		return get[[]Event](ctx, client, fmt.Sprintf("%s?page=%d&per_page=%d", path, page.Page, page.PerPage))
	})
}
