package git_test

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/git"
	"poolgit/internal/gittest"
)

func TestShortLinesReadAsGitListsThem(t *testing.T) {
	r := gittest.New(t)
	base := r.Commit("Start", "a", "a")
	tree := r.Git("rev-parse", "HEAD^{tree}")
	other := r.Git("rev-parse", string(r.Commit("Other", "b", "b"))+"^{tree}")
	const who = "author A <a@example.com> 1 +0000\ncommitter A <a@example.com> 1 +0000\n"
	start := fmt.Sprintf("tree %s\nparent %s\n", tree, base)
	for name, text := range map[string]string{
		"plain":            start + who + "\nSubject\n\nWarrant: tested\n",
		"blank lines":      start + who + "\n\n\nSubject\r\n\n\n",
		"no message":       start + who + "\n",
		"signed":           start + who + "gpgsig one\n \n two\n\nSubject\n",
		"another encoding": start + who + "encoding ISO-8859-1\n\nCaf\xe9\n",
		"not UTF-8":        start + who + "\nCaf\xe9\n",
		"a NUL":            start + who + "\nSubject\x00\n\nWarrant: hidden\n",
		"a second tree":    start + "tree " + other + "\n" + who + "\nSubject\n",
		"a late parent":    start + who + "parent " + string(base) + "\n\nSubject\n",
		"a long message":   start + who + "\n" + strings.Repeat("x", 2*git.MaxMessage),
	} {
		tip, err := r.Feed(strings.NewReader(text), "hash-object", "-w", "--literally", "-t", "commit", "--stdin")
		if err != nil {
			t.Fatal(err)
		}
		read := func(notRefs ...string) ([]git.Commit, git.ID) {
			store := git.NewStore(r.Repo)
			defer store.Close()
			selection := git.Selection{Tip: git.ID(tip), Not: []git.ID{base}, NotRefs: notRefs}
			return store.History(selection), store.TreeOf(git.ID(tip))
		}
		got, gotTree := read()
		want, wantTree := read("refs/none/*") // only Git can leave out refs
		if len(want) != 1 || !reflect.DeepEqual(got, want) || gotTree != wantTree {
			t.Errorf("%s: read %.200v with tree %s, but Git lists %.200v with tree %s",
				name, got, gotTree, want, wantTree)
		}
	}
}

func TestManyBlobsEachArriveOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	r := gittest.New(t)
	r.Commit("Start", "0", "0", "1", "1", "2", "2")
	store := git.NewStore(r.Repo)
	defer store.Close()
	var ids []git.ID
	var want []string
	for n := range 1000 {
		text := fmt.Sprint(n % 3)
		ids = append(ids, git.Hash([]byte(text), r.IDLength))
		want = append(want, text)
	}
	got := make([]string, len(ids))
	store.Blobs(ids, func(i int, data []byte, _ int) { got[i] += string(data) })
	if store.Err() != nil || !slices.Equal(got, want) {
		t.Fatalf("read %v, with the error %v", got, store.Err())
	}
	store.Blobs(append(ids, git.Hash([]byte("absent"), r.IDLength)), func(int, []byte, int) {})
	if store.Err() == nil {
		t.Fatal("a missing blob at the end of the list gave no error")
	}
}
