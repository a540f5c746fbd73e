package captures_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/captures"
	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/tiers"
)

// TestClonesShareAtOnce has several clones of one person share different texts under one name, all at once.
func TestClonesShareAtOnce(t *testing.T) {
	server := gittest.New(t)
	server.Commit("Start", "README.md", "Hello.\n")
	var sharing errgroup.Group
	var want []string
	for n := range 4 {
		clone := gittest.Init(t, filepath.Join(t.TempDir(), "clone"))
		clone.Git("remote", "add", "origin", server.Dir)
		text := fmt.Sprintf("Seen in clone %d.\n", n)
		want = append(want, text)
		sharing.Go(func() error {
			store := git.NewStore(clone.Repo)
			defer store.Close()
			remote, err := captures.RemoteOf(store, tiers.Default())
			if err == nil {
				_, err = remote.Share([]captures.Text{{Path: "raw/auto/a.md", Name: "a.md", Data: []byte(text)}})
			}
			return err
		})
	}
	if err := sharing.Wait(); err != nil {
		t.Fatal(err)
	}
	shared, err := captures.ScanShared(server.Repo)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range shared {
		got = append(got, strings.TrimSpace(server.Git("cat-file", "blob", string(f.ID)))+"\n")
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the remote holds %q, want %q", got, want)
	}
}
