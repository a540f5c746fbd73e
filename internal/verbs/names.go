package verbs

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// items returns the paths of the files that the user named. A folder stands for its items.
func (w *Writer) items(names []string) ([]string, error) {
	var paths []string
	for _, name := range names {
		found := filesAt(w.Repo, w.Policy, name)
		if found == nil {
			versions, err := w.Pool.Find(name)
			if private := privateIn(w.Pool, name); err != nil && private != nil {
				return nil, commit.Refuse("every item in %s is private; to publish one, name it, as in %s",
					plain.Line(name), plain.Arg(private[0]))
			}
			if err != nil {
				return nil, err
			}
			found = []string{versions[0].Path}
			if !versions[0].Captured() && !disk.Exists(w.Repo.File(found[0])) {
				return nil, w.Absent(found[0])
			}
		} else if !slices.Contains(w.Pool.Spellings(name), found[0]) {
			var err error
			found, err = w.withoutIgnored(name, found)
			if err != nil {
				return nil, err
			}
		}
		paths = plain.Union(paths, found)
	}
	return paths, nil
}

// withoutIgnored leaves out of a folder's items those that Git ignores: naming a folder does not share them.
func (w *Writer) withoutIgnored(folder string, paths []string) ([]string, error) {
	ignored, err := w.Repo.Ignored(paths)
	paths = slices.DeleteFunc(paths, tiers.NewPathSet(ignored...).Has)
	if err == nil && len(paths) == 0 {
		err = commit.Refuse("Git ignores every item in %s; to share one, name it, as in %s",
			plain.Line(folder), plain.Arg(ignored[0]))
	}
	return paths, err
}

// filesAt returns the pool's files at a name from the command line: one, a folder's, or none.
func filesAt(repo *git.Repo, policy *tiers.Policy, name string) []string {
	for _, spelling := range standing.Spellings(repo, policy, name) {
		info, err := os.Lstat(repo.File(spelling))
		if err != nil || !filepath.IsLocal(spelling) || spelling == "." {
			continue
		}
		if info.IsDir() && !policy.MayHold(spelling, tiers.Raw) {
			continue
		}
		var paths []string
		// What cannot be read is no item, so the walk's errors are dropped.
		_ = fs.WalkDir(os.DirFS(repo.Dir), spelling, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && policy.Place(file).Item() {
				paths = append(paths, file)
			}
			return nil
		})
		if paths != nil {
			return paths
		}
	}
	return nil
}

// Sources returns --source values as they are written in frontmatter: a file in
// the pool by its path from the repository root, a folder as its items, and all else as it is.
func Sources(repo *git.Repo, policy *tiers.Policy, values []string) []string {
	var sources []string
	for _, value := range values {
		name, fragment := tiers.CutFragment(value)
		files := filesAt(repo, policy, name)
		for i := range files {
			files[i] += fragment
		}
		if files == nil && strings.TrimSpace(value) != "" {
			files = []string{strings.TrimSpace(value)}
		}
		sources = plain.Union(sources, files)
	}
	return sources
}

// destination returns the pool path that --into means. A name outside the pool is
// taken to be below the shelf's folder, if a shelf is given.
func (w *Writer) destination(into string, shelf tiers.Shelf) (string, error) {
	spellings := standing.Spellings(w.Repo, w.Policy, into)
	first, _, nested := strings.Cut(filepath.ToSlash(into), "/")
	if nested && plain.OneSlip(first, shelf.String()) {
		return "", fmt.Errorf("--into %s lies outside the pool; did you mean %s/?", plain.Line(into), shelf)
	}
	inTier := w.Policy.Place(path.Clean(w.Repo.Prefix)).Shelf != tiers.Outside
	if inTier && nested && tiers.ShelfNamed(first) != tiers.Outside {
		spellings = spellings[1:] // Inside a tier's folder, a name that begins with a tier is not below that folder.
	}
	if shelf != tiers.Outside && filepath.IsLocal(into) {
		spellings = append(spellings, path.Join(w.Policy.Folder(shelf), filepath.ToSlash(into)))
	}
	for _, name := range spellings {
		switch place := w.Policy.Place(name); {
		case place.Shelf == tiers.Outside || !filepath.IsLocal(name):
		case shelf != tiers.Outside && place.Shelf != shelf:
			return "", fmt.Errorf("--into %s lies in %s, but --to says %s", plain.Line(into), place.Shelf, shelf)
		default:
			return name, nil
		}
	}
	return "", fmt.Errorf("--into %s lies outside the pool; begin it with a tier's folder, such as %s/",
		plain.Line(into), w.Policy.Folder(tiers.Provisional))
}

// CheckName refuses a path at which a file would not be an item.
func CheckName(policy *tiers.Policy, name string) error {
	switch place := policy.Place(name); {
	case place.Surface:
		return commit.Refuse("agents load a file named %s by themselves, so no item may have that name; "+
			"choose another with --into", plain.Line(name))
	case !place.Item():
		return commit.Refuse("a file named %s would not be an item; choose another name with --into", plain.Line(name))
	}
	return nil
}

// unique returns a suffix that no other branch will pick.
func unique() string { return strings.ToLower(rand.Text()[:6]) }
