package verbs

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/git"
)

// autoFolder holds, inside a free tier, what was captured automatically.
const autoFolder = "auto"

// ignoreRule ignores a whole folder from inside it, itself included. So no
// tracked file changes, and it holds on every branch.
const ignoreRule = "# What poolgit captured automatically. Share an item with `poolgit promote` or `git add -f`.\n*\n"

// ignoreAll makes Git ignore every new file in a folder.
func ignoreAll(repo *git.Repo, folder string) error {
	name := path.Join(folder, ".gitignore")
	there, err := commit.OnDisk(repo, name)
	if err != nil || bytes.HasSuffix(bytes.TrimRight(there.Data, "\r\n"), []byte("\n*")) {
		return err
	}
	if len(there.Data) > 0 {
		there.Data = append(there.Data, '\n')
	}
	return commit.Put(repo, name,
		commit.Content{Exists: true, Data: append(there.Data, ignoreRule...), Perm: there.Perm})
}

// join marks a note's name with its series, and takes the place of an earlier
// note that it begins with. One that somebody has shared since is left alone.
func (n *Note) join(repo *git.Repo, series string) {
	folder := path.Dir(n.Path)
	ext := path.Ext(n.Path)
	digest := sha256.Sum256([]byte(series))
	ending := fmt.Sprintf("-%x%s", digest[:2], ext)
	n.Path = strings.TrimSuffix(n.Path, ext) + ending
	entries, _ := os.ReadDir(repo.File(folder)) // with no folder there is no earlier note
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ending) {
			continue
		}
		name := path.Join(folder, entry.Name())
		if earlier, err := commit.OnDisk(repo, name); err != nil || !bytes.HasPrefix(n.Data, earlier.Data) {
			continue
		}
		if ignored, _ := repo.Ignored([]string{name}); len(ignored) > 0 { // if Git cannot say, the note is a new one
			n.Path = name
			n.extends = true
			return
		}
	}
}
