package follows

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"poolgit/internal/follows/fetched"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A fetcher reaches followed pools on behalf of a clone.
type fetcher struct {
	repo     *git.Repo
	here     []git.ID // the clone's trunk and HEAD
	progress io.Writer
	silent   bool // locate fails where it would have to ask for a password
}

func fetcherFor(pool *standing.Pool, progress io.Writer) fetcher {
	return fetcher{repo: pool.Repo, here: slices.Compact([]git.ID{pool.Tip, pool.Head}), progress: progress}
}

// An answer is where a followed pool says that its ref is.
type answer struct {
	ref    string
	commit git.ID
	err    error
}

// locate asks a followed pool for the full name of the followed ref, and for its commit.
func (f fetcher) locate(follow tiers.Follow) answer {
	wanted := []string{"HEAD", git.BranchPrefix + "main", git.BranchPrefix + "master"}
	if follow.Ref != "" {
		wanted = []string{follow.Ref, "refs/tags/" + follow.Ref, git.BranchPrefix + follow.Ref}
	}
	refs, err := f.repo.RefsAt(follow.URL, wanted, f.silent)
	found := slices.DeleteFunc(wanted, func(ref string) bool { return refs[ref] == "" })
	switch {
	case err != nil:
		err = unreachable(follow, err)
	case len(found) == 0 && follow.Ref == "":
		err = fmt.Errorf("%s has no default branch, so it has no pool; push one there, or name a branch with --ref",
			follow.URL)
	case len(found) == 0:
		err = fmt.Errorf("%s has no branch or tag %s; choose one with `poolgit follow %s --as %s --ref REF`",
			follow.URL, follow.Ref, plain.Arg(follow.URL), follow.Name)
	case len(found) > 1 && follow.Ref != "":
		err = fmt.Errorf("%s names two refs of %s; write --ref %s or --ref %s",
			follow.Ref, follow.URL, found[0], found[1])
	default:
		return answer{ref: found[0], commit: refs[found[0]]}
	}
	return answer{err: err}
}

func unreachable(follow tiers.Follow, err error) error {
	return fmt.Errorf("the pool %s cannot be reached: %w\ncheck its address and your access with `git ls-remote %s`",
		follow.Name, err, plain.Arg(follow.URL))
}

// open fetches a followed pool, judges it, and stores the result for readers.
func (f fetcher) open(follow tiers.Follow) (*origin, error) {
	return f.openAt(follow, f.locate(follow))
}

func (f fetcher) openAt(follow tiers.Follow, at answer) (*origin, error) {
	if at.err != nil {
		return nil, at.err
	}
	folder := fetched.FolderOf(f.repo, follow)
	if err := os.MkdirAll(string(folder), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(folder.File("lock"), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	mirror, err := f.repo.MirrorAt(folder.File(fmt.Sprintf("mirror-%d.git", len(at.commit))), at.commit)
	if err != nil {
		return nil, err
	}
	if err := mirror.Follow(follow.URL, at.ref); err != nil {
		return nil, unreachable(follow, err)
	}
	o := &origin{Follow: follow, state: fetched.State{Here: f.here, Items: map[string]fetched.Item{}}}
	if err := o.judge(mirror.Repo, f.progress); err != nil {
		return nil, fmt.Errorf("judge the pool %s: %w\nto fetch it afresh, delete %s", follow.Name, err, folder)
	}
	history, err := mirror.Ancestors(o.state.Commit)
	if err != nil {
		return nil, err
	}
	// A reader between these two must not take the old state for one that knows the new commits.
	if err := folder.Store(&o.state); err != nil {
		return nil, err
	}
	return o, folder.StoreHistory(history)
}
