package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// A TextMerge merges two versions of a text from their base, with no attributes
// and no configuration, and reports whether the merge is clean. It works in an empty folder.
type TextMerge func(place *Repo, base, ours, theirs []byte) (merged []byte, clean bool, err error)

// TextMerges are Git's two ways of merging text. They line up repeated lines
// differently, and clients and hosts use either.
var TextMerges = []TextMerge{mergeMyers, mergeHistogram}

// MergeBlobs returns the clean merge of two blobs as a draft, or none.
func (s *Store) MergeBlobs(how TextMerge, base, ours, theirs ID) ID {
	var texts [3][]byte
	for i, id := range []ID{base, ours, theirs} {
		if id == "" {
			continue
		}
		var size int
		texts[i], size = s.Blob(id)
		if size > MaxRead || plain.Binary(texts[i]) {
			return ""
		}
	}
	dir, err := os.MkdirTemp("", "poolgit-merge-")
	if err != nil {
		s.Fail(fmt.Errorf("merge texts: %w", err))
		return ""
	}
	defer func() { _ = os.RemoveAll(dir) }() // only scratch files
	merged, clean, err := how(At(s.Repo.ctx, dir), texts[0], texts[1], texts[2])
	s.Fail(err)
	if !clean {
		return ""
	}
	return s.draft("blob", merged, len(ours))
}

// scratch prepares Git to run in an empty folder, apart from any repository and configuration.
func scratch(place *Repo, args ...string) *process {
	dir := place.Dir
	p := place.command(args...)
	p.Env = slices.DeleteFunc(p.Env, func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	p.Env = append(p.Env, "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "HOME="+dir, "XDG_CONFIG_HOME="+dir)
	p.Env = append(p.Env, "GIT_DIR="+dir) // Git must not look for a repository, here or above.
	return p
}

func mergeMyers(place *Repo, base, ours, theirs []byte) ([]byte, bool, error) {
	for name, text := range map[string][]byte{"base": base, "ours": ours, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(place.Dir, name), text, 0o600); err != nil {
			return nil, false, fmt.Errorf("merge texts: %w", err)
		}
	}
	merged, err := output(scratch(place, "merge-file", "--stdout", "ours", "base", "theirs"), nil)
	failed, ok := errors.AsType[*Error](err)
	if ok && failed.Status > 0 && failed.Status < 128 {
		return nil, false, nil // The status counts the conflicts.
	}
	return []byte(merged), err == nil, err
}

// mergeHistogram merges as `git merge` does. Before Git 2.44 only a repository offers that.
func mergeHistogram(place *Repo, base, ours, theirs []byte) ([]byte, bool, error) {
	var script bytes.Buffer
	for i, text := range [][]byte{base, ours, theirs} {
		fmt.Fprintf(&script, "commit refs/heads/v%d\ncommitter poolgit <> 0 +0000\ndata 0\n", i)
		if i > 0 {
			script.WriteString("from refs/heads/v0\n")
		}
		fmt.Fprintf(&script, "M 644 inline text\ndata %d\n%s\n", len(text), text)
	}
	if _, err := output(scratch(place, "init", "--bare", "--template="), nil); err != nil {
		return nil, false, err
	}
	if _, err := output(scratch(place, "fast-import", "--quiet"), &script); err != nil {
		return nil, false, err
	}
	tree, err := output(scratch(place, "merge-tree", "--write-tree", "v1", "v2"), nil)
	if saidNo(err) {
		return nil, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	merged, err := output(scratch(place, "cat-file", "blob", strings.TrimSpace(tree)+":text"), nil)
	return []byte(merged), err == nil, err
}
