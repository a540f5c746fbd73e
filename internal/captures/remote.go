package captures

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Refspec makes a fetch bring everyone's shared captures. It forces, since forgetting rewrites a ref.
const Refspec = "+" + RefPrefix + "*:" + RefPrefix + "*"

// attempts is how often a push is made anew after another clone of the same person got in first.
const attempts = 20

// A Remote is where captures are shared. It is reached through the user's own Git.
type Remote struct {
	Name   string
	store  *git.Store
	policy *tiers.Policy
}

// ErrNoRemote says that there is nowhere to share.
var ErrNoRemote = errors.New("this clone has no remote to share through; add one with `git remote add origin URL`")

// RemoteOf returns the remote of a clone's own trunk. In a fork that is the fork, and never
// the repository that was forked, which may have many more readers.
func RemoteOf(store *git.Store, policy *tiers.Policy) (Remote, error) {
	if names, err := store.Repo.Run("remote"); err == nil && len(strings.Fields(names)) == 1 {
		return Remote{names, store, policy}, nil // finding the trunk would take longer than an empty fetch
	}
	trunk, _ := store.Trunks()
	if trunk.Remote == "" {
		return Remote{}, cmp.Or(store.Err(), ErrNoRemote)
	}
	return Remote{trunk.Remote, store, policy}, nil
}

// A Text is an item as it leaves the machine.
type Text struct {
	Path string // of the item in this clone
	Name string // wanted for its shared copy
	Data []byte
}

// Share publishes texts under the user's ref, and returns the path at which others see each.
// Sharing an item again replaces its copy.
func (r Remote) Share(texts []Text) ([]string, error) {
	paths := make([]string, len(texts))
	private := Private(r.store.Repo, r.policy)
	identity, err := r.store.Repo.Identity()
	if err != nil {
		return nil, err
	}
	who := Who(identity)
	err = r.update(who, func(held map[string]git.File, shares Shares) (git.Import, error) {
		next := git.Import{Message: "Share " + plain.Count(len(texts), "capture"), Files: map[string][]byte{}}
		folder := path.Join(sharedFolder, who) + "/"
		for i, text := range texts {
			id := git.Hash(text.Data, r.store.Repo.IDLength)
			name, again := strings.CutPrefix(shares[private.key(text.Path)], folder)
			if !again {
				wanted := safeName(text.Name)
				ending := path.Ext(wanted)
				name = plain.FreeName(strings.TrimSuffix(wanted, ending), ending, func(name string) bool {
					return held[name].Exists() && held[name].ID != id || next.Files[name] != nil
				})
			}
			if held[name].ID != id {
				next.Files[name] = text.Data
			}
			held[name] = git.File{Path: name, Entry: git.Entry{ID: id}}
			shares[private.key(text.Path)] = folder + name
			paths[i] = path.Join(r.policy.Root, folder, name)
		}
		if len(held) > MaxShared {
			return next, fmt.Errorf("one person can share %d captures; "+
				"make room with `poolgit forget --older-than 90d`", MaxShared)
		}
		return next, nil
	})
	return paths, err
}

// Withdraw deletes some of the user's shared captures, named as they appear in the pool.
// The ref gets a commit with no parent, so no history holds them.
func (r Remote) Withdraw(paths []string) error {
	byOwner := map[string][]string{} // The user has a ref for each address under which they have shared.
	for _, name := range paths {
		who := path.Base(path.Dir(name))
		byOwner[who] = append(byOwner[who], name)
	}
	for who, theirs := range byOwner {
		if err := r.withdraw(who, theirs); err != nil {
			return err
		}
	}
	return nil
}

func (r Remote) withdraw(who string, paths []string) error {
	return r.update(who, func(held map[string]git.File, shares Shares) (git.Import, error) {
		next := git.Import{Message: "Shared captures", Orphan: true}
		for _, name := range paths {
			if f := held[path.Base(name)]; f.Exists() {
				next.Delete = append(next.Delete, f.Path)
			}
		}
		maps.DeleteFunc(shares, func(_, shared string) bool {
			return slices.Contains(paths, path.Join(r.policy.Root, shared))
		})
		return next, nil
	})
}

// A plan makes the next commit of a person's ref from the files that it holds, by the names
// under which they appear. It also brings the record of shares up to date.
type plan func(held map[string]git.File, shares Shares) (git.Import, error)

// update moves one of the user's refs on the remote. It pushes only if the ref is still as it was
// fetched, and otherwise plans again, so no other clone's captures are lost.
func (r Remote) update(who string, next plan) error {
	repo := r.store.Repo
	identity, err := repo.Identity()
	if err != nil {
		return err
	}
	if err := Private(repo, r.policy).prepare(); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(Dir(repo), "share.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }() // the end of the process releases it too

	var refusal error
	var refusedAt git.ID
	for attempt := range attempts {
		refs, err := r.fetch(nil)
		if err != nil {
			return err
		}
		// One repeat allows for a ref that was only locked by another push.
		if attempt > 1 && refs[who] == refusedAt {
			break
		}
		held := map[string]git.File{}
		for _, f := range entriesOf(r.store, refs[who], nil) {
			held[safeName(f.Path)] = f
		}
		shares := LoadShares(repo)
		commit, err := next(held, shares)
		if err := cmp.Or(err, r.store.Err()); err != nil {
			return err
		}
		if len(commit.Files)+len(commit.Delete) == 0 {
			return shares.save(repo)
		}
		commit.Base = r.store.Commit(string(refs[who]))
		id, err := r.store.Import(commit, identity)
		if err != nil {
			return err
		}
		refusal = repo.PushRef(r.Name, RefPrefix+who, refs[who], id)
		if refusal == nil {
			return cmp.Or(shares.save(repo), repo.SetRef(RefPrefix+who, id))
		}
		refusedAt = refs[who]
		time.Sleep(rand.N(time.Duration(attempt+1) * 20 * time.Millisecond))
	}
	return fmt.Errorf("%s did not take %s, so nothing there has changed: %w\n"+
		"you need the right to push, and the host must allow refs under refs/poolgit/, forced pushes too",
		plain.Line(r.Name), RefPrefix+who, refusal)
}
