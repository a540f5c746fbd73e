package captures

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// An Update is how one person's shared captures differ after a fetch.
type Update struct {
	Who                     string
	Added, Changed, Removed int
}

// Sync fetches what everyone has shared, and says what is new.
func Sync(store *git.Store) ([]Update, error) {
	r, err := syncRemote(store)
	if err != nil {
		return nil, err
	}
	before, err := store.Repo.Refs(RefPrefix)
	if err != nil {
		return nil, err
	}
	after, err := r.fetch(before)
	if err != nil {
		return nil, err
	}
	everyone := plain.Union(slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(before)))
	var all []Update
	for _, who := range everyone {
		if before[who] == after[who] {
			continue
		}
		update := r.compare(before[who], after[who])
		update.Who = safeName(who)
		all = append(all, update)
	}
	return all, store.Err()
}

// syncRemote is RemoteOf. It starts no process if the store knows that there is only one remote.
func syncRemote(store *git.Store) (Remote, error) {
	if names := store.KnownRemotes(); len(names) == 1 {
		return Remote{names[0], store, nil}, nil
	}
	return RemoteOf(store, nil)
}

func (r Remote) compare(before, after git.ID) Update {
	var update Update
	had := map[string]git.ID{}
	for _, f := range entriesOf(r.store, before, r.store.Absent(before)) {
		had[f.Path] = f.ID
	}
	for _, f := range entriesOf(r.store, after, nil) {
		if had[f.Path] == "" {
			update.Added++
		} else if had[f.Path] != f.ID {
			update.Changed++
		}
		delete(had, f.Path)
	}
	update.Removed = len(had)
	return update
}

// fetch brings everyone's refs, with all their files, and returns them by person.
// A caller that has listed them passes that list, which is returned if nothing has changed.
func (r Remote) fetch(refs map[string]git.ID) (map[string]git.ID, error) {
	repo := r.store.Repo
	changed, err := repo.FetchRefs(r.Name, Refspec)
	if err != nil {
		return nil, fmt.Errorf("fetch the shared captures: %w\ncheck that `git fetch %s` works", err, plain.Arg(r.Name))
	}
	if changed || refs == nil {
		refs, err = repo.Refs(RefPrefix)
	}
	if len(refs) > 0 {
		_ = os.Mkdir(refsFolder(repo), 0o777) // a clone that began with these refs has them only packed
	}
	for _, id := range refs {
		r.store.Complete(id)
	}
	return refs, err
}
