package captures

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/cache"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// RefPrefix begins the name of each person's ref, on the remote and in every clone. The ref
// is a commit whose top folder holds that person's shared captures.
const RefPrefix = "refs/poolgit/shared/"

// sharedFolder is where, from the pool's root, the shared captures appear.
const sharedFolder = "raw/shared"

// MaxShared is how many captures of one person are read.
const MaxShared = 10_000

// SharedFolder returns the folder in which a person's shared captures appear; for nobody, the one above those.
func SharedFolder(policy *tiers.Policy, who string) string {
	return path.Join(policy.Root, sharedFolder, who)
}

// A shelf is one person's captures, as the cache holds them.
type shelf struct {
	Commit git.ID // empty if a partial clone lacks some of them
	Files  worktree.Packed
}

// ScanShared lists the shared captures as they were last fetched.
func ScanShared(repo *git.Repo) (Listing, error) {
	// Git keeps this folder even when it packs the refs, so a team that shares nothing starts no process.
	if !disk.Exists(refsFolder(repo)) && !disk.Exists(filepath.Join(repo.CommonDir, "reftable")) {
		return nil, nil
	}
	entry := cache.Entry[map[string]shelf]{GitDir: repo.GitDir, Name: "shared"}
	var refs map[string]git.ID
	var listing errgroup.Group
	listing.Go(func() (err error) {
		refs, err = repo.Refs(RefPrefix)
		return err
	})
	known := *cmp.Or(entry.Load(), &map[string]shelf{})
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	var store *git.Store
	shelves := map[string]shelf{}
	var parts [][]worktree.File
	for _, who := range slices.Sorted(maps.Keys(refs)) {
		shelves[who] = known[who]
		if known[who].Commit != refs[who] {
			if store == nil {
				store = git.NewStore(repo)
				defer store.Close()
			}
			shelves[who] = readShelf(store, who, refs[who])
		}
		parts = append(parts, shelves[who].Files.Unpack())
	}
	if store != nil || len(shelves) != len(known) {
		entry.Store(&shelves)
	}
	return worktree.Sorted(slices.Concat(parts...)), nil
}

func refsFolder(repo *git.Repo) string { return filepath.Join(repo.CommonDir, "refs", "poolgit") }

// readShelf reads a person's captures. What anyone has pushed there must not stop a reader,
// so a ref that cannot be read counts as empty, and is tried again next time.
func readShelf(store *git.Store, who string, ref git.ID) shelf {
	absent := store.Absent(ref)
	entries := entriesOf(store, ref, absent)
	files := make([]worktree.File, len(entries))
	ids := make([]git.ID, len(entries))
	for i, entry := range entries {
		ids[i] = entry.ID
	}
	folder := path.Join(sharedFolder, safeName(who)) + "/"
	store.Blobs(ids, func(i int, data []byte, size int) {
		f := worktree.File{Path: folder + safeName(entries[i].Path), Place: tiers.Place{Shelf: tiers.Raw}}
		if size > item.MaxBytes {
			files[i] = worktree.Describe(store.Repo, f, nil, worktree.TooLarge)
		} else {
			files[i] = worktree.Describe(store.Repo, f, data, "")
		}
	})
	if store.Err() != nil {
		return shelf{}
	}
	files = slices.CompactFunc(worktree.Sorted(files), func(a, b worktree.File) bool { return a.Path == b.Path })
	if len(absent) > 0 {
		ref = ""
	}
	return shelf{ref, worktree.Pack(files)}
}

// entriesOf returns the regular files in the top folder of a person's ref, less the absent ones.
func entriesOf(store *git.Store, ref git.ID, absent map[git.ID]bool) []git.File {
	commit := store.Commit(string(ref))
	if commit == "" || absent[store.TreeOf(commit)] {
		return nil
	}
	files := store.Files(commit, func(string) bool { return false })
	files = slices.DeleteFunc(files, func(f git.File) bool { return !f.IsFile() || absent[f.ID] })
	return files[:min(len(files), MaxShared)]
}

// safeName returns the name under which a shared file or its owner appears. A name that could be a
// surface, a dotfile or a path, or that a file system might refuse, is replaced by one that cannot.
func safeName(name string) string {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune("-_.", r)
	}
	place := tiers.Default().Place(sharedFolder + "/" + name)
	if len(name) <= 200 && strings.Trim(name, ".") == name && name != "" && !strings.ContainsFunc(name, odd) &&
		place.Free() && place.Item() {
		return name
	}
	safe := plain.Slug(name) + "-" + digest(name)
	if item.Markdown(name) {
		safe += ".md"
	}
	return safe
}

// digest returns a few characters that tell a text from others.
func digest(text string) string { return fmt.Sprintf("%.3x", sha256.Sum256([]byte(text))) }

// A Reader reads the text of shared captures. It is safe for concurrent use, and starts Git when first asked.
type Reader struct {
	busy  sync.Mutex
	store *git.Store
}

// Read returns a shared capture's bytes.
func (r *Reader) Read(repo *git.Repo, id git.ID) ([]byte, error) {
	r.busy.Lock()
	defer r.busy.Unlock()
	if r.store == nil {
		r.store = git.NewStore(repo)
	}
	data, _ := r.store.Blob(id)
	return data, r.store.Err()
}

// Close ends the reader's Git process.
func (r *Reader) Close() {
	if r.store != nil {
		r.store.Close()
	}
}
