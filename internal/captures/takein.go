package captures

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// ignoreRule ignores a whole folder from inside it, itself included. So no
// tracked file changes, and it holds on every branch.
const ignoreRule = "# Private captures. poolgit moves them into Git's own folder when it can write there.\n*\n"

// Park keeps a capture in the work tree, where Git ignores it, for when the store
// cannot be written, as in a sandbox. TakeIn fetches it from there later.
func (s Store) Park(name string, data []byte) error {
	tree, err := os.OpenRoot(s.repo.Dir) // no link may lead out of the work tree
	if err != nil {
		return err
	}
	defer tree.Close()
	folder := path.Dir(name)
	if err := tree.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	rules, _ := tree.ReadFile(folder + "/.gitignore") // mostly there are none yet
	if !bytes.HasSuffix(bytes.TrimSpace(rules), []byte("\n*")) {
		rules = bytes.TrimLeft(append(rules, "\n"+ignoreRule...), "\n")
		if err := tree.WriteFile(folder+"/.gitignore", rules, 0o666); err != nil {
			return err
		}
	}
	return disk.Write(s.repo.File(name), data, 0o600)
}

// TakeIn moves the untracked files of this work tree's auto folders into the store. A file
// that cannot be moved stays where it is, and is still an item there, so nothing can fail.
func (s Store) TakeIn() { s.takeFrom(s.repo) }

// TakeInEverywhere is TakeIn for all the clone's work trees.
func (s Store) TakeInEverywhere() {
	s.TakeIn()
	if linkedGitDirs(s.repo) == nil {
		return
	}
	for _, tree := range s.repo.OtherWorkTrees(func(dir string) bool { return s.strays(&git.Repo{Dir: dir}) != nil }) {
		s.takeFrom(tree)
	}
}

func (s Store) strays(tree *git.Repo) []string {
	var names []string
	for _, shelf := range freeShelves {
		folder := AutoFolder(s.policy, shelf)
		if ours(tree, folder) {
			names = append(names, regularFiles(tree, folder)...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		base := path.Base(name)
		return base == ".gitignore" || strings.HasPrefix(base, ".poolgit-") // .poolgit-* is a write under way
	})
}

// ours reports whether an auto folder's files are captures. Behind a link they may be anyone's,
// and so may those of a folder that merely has that name in a repository with no pool.
func ours(tree *git.Repo, folder string) bool {
	if info, err := os.Lstat(tree.File(path.Dir(folder))); err != nil || !info.IsDir() {
		return false
	}
	rules, _ := os.ReadFile(tree.File(folder + "/.gitignore")) // only a folder that poolgit wrote to has one
	return disk.Exists(tree.File(tiers.PolicyFile)) || bytes.Contains(rules, []byte("poolgit"))
}

func (s Store) takeFrom(tree *git.Repo) {
	names := s.strays(tree)
	// A checkout and a writing command each put a file on disk before the index has it.
	if len(names) == 0 || tree.Changing() {
		return
	}
	index, err := tree.Index(names)
	if err != nil {
		return
	}
	for _, name := range names {
		if !index[name].Exists() {
			_ = s.move(tree.File(name), name) // A file that cannot be moved stays an item where it is.
		}
	}
}

// move copies a file into the store, with its time, and only then removes it.
func (s Store) move(file, name string) error {
	info, statErr := os.Stat(file)
	data, readErr := os.ReadFile(file)
	if err := cmp.Or(statErr, readErr); err != nil {
		return err
	}
	isNew := !disk.Exists(s.File(name))
	if err := s.Add(name, data); err != nil {
		return err
	}
	if isNew {
		_ = os.Chtimes(s.File(name), time.Time{}, info.ModTime()) // at worst it counts as younger than it is
	}
	return os.Remove(file)
}
