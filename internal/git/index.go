package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IndexTree returns the tree that the index would be committed as. It honours
// GIT_INDEX_FILE, which `git commit -a` sets for its hooks.
func (r *Repo) IndexTree() (ID, error) {
	index, err := r.Path("index")
	if err != nil {
		return "", err
	}
	// write-tree locks its index, and fails while an editor or a hook manager runs `git status`. So it gets a copy.
	dir, err := os.MkdirTemp("", "poolgit-index-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }() // only the copy
	data, err := os.ReadFile(index)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "index"), data, 0o600)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	write := r.command("write-tree")
	write.Env = append(write.Env, "GIT_INDEX_FILE="+filepath.Join(dir, "index"))
	id, err := output(write, nil)
	return ID(strings.TrimSpace(id)), err
}

// WorkFiles lists the work tree's files that are tracked, or at least not ignored.
func (r *Repo) WorkFiles() ([]string, error) {
	out, err := r.Run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return records(out), err
}

// TrackedFiles returns the paths that the index has. Unlike WorkFiles, it does not walk the work tree.
func (r *Repo) TrackedFiles() ([]string, error) {
	out, err := r.Run("ls-files", "-z", "--cached")
	return records(out), err
}

// Path returns where a file of Git's own lies, such as "hooks" or "MERGE_HEAD".
func (r *Repo) Path(name string) (string, error) {
	path, err := r.Run("rev-parse", "--git-path", name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.Dir, path)
	}
	return path, err
}

// MergeHeads returns the commits that are being merged into HEAD.
func (r *Repo) MergeHeads() ([]ID, error) {
	path, err := r.Path("MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var ids []ID
	for id := range strings.FieldsSeq(string(data)) {
		ids = append(ids, ID(id))
	}
	return ids, nil
}

// StripComments removes the lines that Git would remove from an edited message.
func (r *Repo) StripComments(message string) (string, error) {
	return r.Feed(strings.NewReader(message), "stripspace", "--strip-comments")
}

// Range reads a revision range, such as "main..HEAD", as its tips and the commits that it leaves out.
func (s *Store) Range(text string) (tips, not []ID, err error) {
	var out string
	if !strings.HasPrefix(text, "-") {
		out, err = s.Repo.Run("rev-parse", text, "--")
	}
	for rev := range strings.FieldsSeq(strings.TrimSuffix(out, "--")) {
		name, negative := strings.CutPrefix(rev, "^")
		commit := s.Commit(name)
		switch {
		case commit == "":
			err = errors.New("not a commit")
		case negative:
			not = append(not, commit)
		default:
			tips = append(tips, commit)
		}
	}
	if err != nil || tips == nil {
		return nil, nil, fmt.Errorf("%q is not a range of commits here; "+
			"write it as in origin/main..HEAD, and fetch both ends first", text)
	}
	return tips, not, s.err
}
