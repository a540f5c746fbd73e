package standing

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Spellings returns the paths from the repository root that a name on the command
// line may mean: from the current folder, from the repository root or from the pool's root.
func Spellings(repo *git.Repo, policy *tiers.Policy, name string) []string {
	if filepath.IsAbs(name) {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
			name = filepath.Join(dir, filepath.Base(name))
		}
		if rel, err := filepath.Rel(repo.Dir, name); err == nil {
			return []string{filepath.ToSlash(rel)}
		}
	}
	name = filepath.ToSlash(name)
	return slices.Compact([]string{path.Join(".", repo.Prefix, name), path.Clean(name), path.Join(policy.Root, name)})
}

// Spellings returns the paths in this pool that a name on the command line may mean.
func (p *Pool) Spellings(name string) []string { return Spellings(p.Repo, p.Policy, name) }

// Find returns the versions of the item that a user names, or an error with the nearest names.
func (p *Pool) Find(name string) ([]*Item, error) {
	return p.FindAmong(name, func(*Item) bool { return true })
}

// FindAmong is Find for a reader who may learn of some items only.
func (p *Pool) FindAmong(name string, visible func(*Item) bool) ([]*Item, error) {
	hidden := func(i *Item) bool { return !visible(i) }
	spellings := p.Spellings(name)
	for _, path := range spellings {
		if versions := slices.DeleteFunc(slices.Clone(p.Versions(path)), hidden); len(versions) > 0 {
			return versions, nil
		}
		at := slices.IndexFunc(p.Skipped, func(s Skipped) bool { return s.Path == path })
		if at >= 0 && visible(&Item{Path: path, Place: p.Policy.Place(path)}) {
			return nil, fmt.Errorf("%s is not an item: %s", plain.Line(path), p.Skipped[at].Why)
		}
	}
	if p.Policy.Place(spellings[0]).Surface {
		return nil, fmt.Errorf("%s is a surface, which agents load by themselves, and not an item; "+
			"`poolgit status` lists it if it is unwarranted", plain.Short(name, 200))
	}
	names := slices.Compact(PathsOf(slices.DeleteFunc(slices.Clone(p.Items), hidden)))
	return nil, fmt.Errorf("%s is not an item in the pool%s", plain.Short(name, 200), plain.Suggest(name, names, 3))
}
