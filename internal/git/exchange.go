package git

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An Identity is the user as Git signs their commits.
type Identity struct {
	Email string
	line  string // name, address and time, as in a commit
}

// Identity asks Git who the user is.
func (r *Repo) Identity() (Identity, error) {
	line, err := r.Run("var", "GIT_AUTHOR_IDENT")
	_, rest, _ := strings.Cut(line, "<")
	email, _, _ := strings.Cut(rest, ">")
	return Identity{email, line}, err
}

// An Import is a commit that is made with no work tree, index, branch or hook.
type Import struct {
	Message string
	Base    ID   // the commit whose files it starts from, if any
	Orphan  bool // Base is not its parent
	Files   map[string][]byte
	Delete  []string
}

// Import stores a commit to which no ref leads yet.
func (s *Store) Import(in Import, by Identity) (ID, error) {
	const scratch = "refs/poolgit/import" // Git wants a ref, and is told to drop it again before it ends
	var script bytes.Buffer
	fmt.Fprintf(&script, "commit %s\nmark :1\ncommitter %s\ndata %d\n%s\n",
		scratch, by.line, len(in.Message), in.Message)
	if in.Base != "" && in.Orphan {
		fmt.Fprintf(&script, "M 040000 %s \"\"\n", s.TreeOf(in.Base))
	} else if in.Base != "" {
		fmt.Fprintf(&script, "from %s\n", in.Base)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, name := range in.Delete {
		fmt.Fprintf(&script, "D \"%s\"\n", quote.Replace(name))
	}
	for name, data := range in.Files {
		fmt.Fprintf(&script, "M 100644 inline \"%s\"\ndata %d\n%s\n", quote.Replace(name), len(data), data)
	}
	fmt.Fprintf(&script, "\nget-mark :1\nreset %s\n\n", scratch)
	id, err := s.Repo.Feed(&script, "fast-import", "--quiet")
	return ID(id), err
}

// FetchRefs fetches by one refspec, as the user would, and drops the refs that the remote no longer has.
// It reports whether a ref may have changed. Git is silent if none has.
func (r *Repo) FetchRefs(remote, refspec string) (changed bool, err error) {
	fetch := r.userCommand("fetch", "--prune", "--no-prune-tags", "--no-tags", "--refmap=",
		"--no-recurse-submodules", "--no-auto-gc", "--no-write-fetch-head", "--", remote, refspec)
	_, err = output(fetch, nil)
	return fetch.stderr.Len() > 0, err
}

// PushRef moves a ref on a remote, as the user would, if it is still at the old commit or at none.
func (r *Repo) PushRef(remote, ref string, old, now ID) error {
	_, err := output(r.userCommand("push", "--quiet", "--no-follow-tags", "--recurse-submodules=no",
		"--force-with-lease="+ref+":"+string(old), "--", remote, string(now)+":"+ref), nil)
	return err
}

// SetRef points a ref of this repository at a commit.
func (r *Repo) SetRef(ref string, id ID) error {
	_, err := r.Run("update-ref", ref, string(id))
	return err
}

// Absent returns the objects of a commit's tree that a partial clone lacks. It fetches nothing.
func (s *Store) Absent(commit ID) map[ID]bool {
	if commit == "" || !s.partial() {
		return nil
	}
	out, err := s.Repo.Run("rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", string(commit))
	s.Fail(err)
	absent := map[ID]bool{}
	for line := range strings.FieldsSeq(out) {
		absent[ID(strings.TrimPrefix(line, "?"))] = true
	}
	return absent
}

// Complete fetches what a partial clone lacks of the files in a commit's top folder.
func (s *Store) Complete(commit ID) {
	for range 2 { // first the tree, and then its blobs
		s.fetchMissing(slices.Collect(maps.Keys(s.Absent(commit))))
	}
}
