package follows

import (
	"cmp"
	"os"
	"path"
	"reflect"
	"slices"

	"poolgit/internal/commit"
	"poolgit/internal/follows/fetched"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// Start lists a pool in the policy and copies its items. For a pool that is listed under
// that name already, it changes the ref or the globs, where those are given.
func Start(w *verbs.Writer, f tiers.Follow, options Options) (*Result, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	p, err := newPlan(w, "Follow the pool "+f.Name, options.Warrant, options)
	if err != nil {
		return nil, err
	}
	listed := w.Policy.Follow(f.Name)
	if err := p.checkNew(f, listed); err != nil {
		return nil, err
	}
	if listed != nil {
		f.Name = listed.Name
		f.Ref = cmp.Or(f.Ref, listed.Ref)
		if f.Paths == nil {
			f.Paths = listed.Paths
		}
	}
	if f.Ref == "HEAD" {
		f.Ref = ""
	}
	o, err := fetcherFor(w.Pool, options.Progress).open(f)
	if err == nil {
		err = o.checkPool()
	}
	if err == nil {
		err = o.checkCircle(p.own)
	}
	if err != nil {
		if listed == nil {
			forget(w, f)
		}
		return nil, err
	}
	if listed == nil || !reflect.DeepEqual(*listed, f) {
		p.editPolicy(tiers.WithFollow(p.Read(tiers.PolicyFile).Data, f))
	}
	wanted := p.wanted(o)
	if len(wanted) == 0 {
		p.note("%s has no sound gated item to copy yet; globs name paths there, as in --path 'push/**'", f.Name)
	}
	p.match(f.Name, wanted)
	return p.commit()
}

// checkNew refuses a name that is in use for something else, and this pool's own address.
func (p *plan) checkNew(f tiers.Follow, listed *tiers.Follow) error {
	switch {
	case p.own.has(f.URL):
		return commit.Refuse("%s is this pool itself; name another", plain.Line(f.URL))
	case listed != nil && identity(listed.URL) != identity(f.URL):
		return commit.Refuse("the name %s is that of %s already; choose another with --as, "+
			"or run `poolgit follow --stop %[1]s` first", listed.Name, plain.Line(listed.URL))
	case listed != nil:
		return nil
	}
	for _, it := range slices.Concat(p.w.Branch.Items, p.w.Pool.Items) {
		inFolder := it.Place.Native() && tiers.Within(plain.Fold(p.w.Policy.Below(it.Path)), plain.Fold(f.Name))
		if inFolder && p.Read(it.Path).Exists && p.Doc(it.Path).Followed == nil {
			folder := path.Join(p.w.Policy.Folder(it.Place.Shelf), f.Name)
			return commit.Refuse("%s/ holds items of your own, such as %s; choose another name with --as",
				plain.Line(folder), plain.Line(it.Path))
		}
	}
	return nil
}

// forget deletes what was fetched of a pool that was refused, unless it is followed under another name.
func forget(w *verbs.Writer, f tiers.Follow) {
	folder := fetched.FolderOf(w.Repo, f)
	shares := func(other tiers.Follow) bool { return fetched.FolderOf(w.Repo, other) == folder }
	if !slices.ContainsFunc(slices.Concat(w.Policy.Follows, w.Pool.Policy.Follows), shares) {
		_ = os.RemoveAll(string(folder)) // What is left only takes up room.
	}
}
