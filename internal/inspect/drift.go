package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/claims/citation"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// A Drift is the broken citations of some Markdown files.
type Drift struct {
	Broken []citation.Broken `json:"broken"`
	Hidden int               `json:"hidden"` // citations that a shallow clone cannot judge

	Tip       git.ID                 `json:"-"`
	TrunkName string                 `json:"-"`
	Pooled    bool                   `json:"-"`
	Files     int                    `json:"-"`
	Commits   map[git.ID]git.Summary `json:"-"` // those that broke something
}

// DriftOf checks the named files and folders, or with none the surfaces and gated files. It needs no pool.
// The code is the trunk's. So is the text, unless it was changed on this branch or in the work tree.
// With options.At, both come from that commit.
func DriftOf(repo *git.Repo, names []string, options standing.Options) (*Drift, error) {
	here, err := standing.Locate(repo, options.At)
	if err != nil {
		return nil, err
	}
	defer here.Close()
	store := here.Archive.Store
	d := &Drift{Broken: []citation.Broken{}, Tip: here.Tip, TrunkName: here.TrunkName()}
	if here.Tip == "" && len(names) > 0 {
		return nil, errors.New("this repository has no commit yet, so nothing in it has a history")
	}
	if here.Tip == "" {
		return d, nil
	}
	var policy *tiers.Policy
	_, d.Pooled = here.Archive.PolicyAt(here.Tip)
	if d.Pooled {
		policy = here.Policy
	}
	docs, err := chosenDocs(here, policy, names, options.At == "")
	if err != nil {
		return nil, cmp.Or(store.Err(), err)
	}
	tip := here.Tip
	if options.At == "" {
		tip, docs = withLocalEdits(here, docs)
	}
	report := citation.Check(store, policy, tip, docs)
	d.Files = len(docs)
	d.Hidden = report.Hidden
	d.Broken = append(d.Broken, report.Broken...)
	if d.Pooled && len(d.Broken) > 0 {
		if err := d.dropAccepted(repo, options); err != nil {
			return nil, err
		}
	}
	var commits []git.ID
	for _, b := range d.Broken {
		commits = append(commits, b.Commit)
	}
	d.Commits = store.Summaries(slices.DeleteFunc(commits, store.IsDraft))
	return d, store.Err()
}

// dropAccepted leaves out what a ratification has accepted.
func (d *Drift) dropAccepted(repo *git.Repo, options standing.Options) error {
	pool, err := standing.Open(repo, options)
	if err != nil {
		return err
	}
	defer pool.Close()
	open := []citation.Broken{}
	for _, b := range d.Broken {
		accepted, err := pool.Accepts(b)
		if err != nil {
			return err
		}
		if !accepted {
			open = append(open, b)
		}
	}
	d.Broken = open
	return nil
}

// chosenDocs returns the files that the names stand for. One that is only on disk has a zero entry.
func chosenDocs(here *standing.Pool, policy *tiers.Policy, names []string, fromDisk bool) ([]git.File, error) {
	store := here.Archive.Store
	if len(names) == 0 {
		return citation.Docs(store, policy, here.Tip), nil
	}
	var docs []git.File
	for _, name := range names {
		f := namedFile(here, name)
		info, err := os.Stat(here.Repo.File(f.Path))
		onDisk := fromDisk && err == nil && filepath.IsLocal(f.Path)
		switch {
		case f.IsDir() || f.Path == ".":
			inside := func(name string) bool { return f.Path == "." || tiers.Within(name, f.Path) }
			enter := func(dir string) bool { return inside(dir) || tiers.Within(f.Path, dir) }
			for _, found := range store.Files(here.Tip, enter) {
				current := citation.IsText(found.Path) && !citation.IsChangelog(found.Path)
				if current && found.IsFile() && inside(found.Path) {
					docs = append(docs, found)
				}
			}
		case !f.Exists() && !onDisk:
			return nil, fmt.Errorf("%s is not in commit %s", plain.Line(name), here.Tip.Short())
		case onDisk && info.IsDir(): // Nothing in it has had the time to break.
		case !citation.IsText(f.Path) && !here.Policy.Place(f.Path).Surface:
			return nil, fmt.Errorf("%s is not Markdown; name the text, not the code that it cites", plain.Line(name))
		default:
			docs = append(docs, f)
		}
	}
	slices.SortFunc(docs, func(a, b git.File) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(docs), nil
}

// namedFile returns what the tip has under a name that the user typed, behind a link if it is one.
func namedFile(here *standing.Pool, name string) git.File {
	spellings := here.Spellings(name)
	f := git.File{Path: spellings[0]}
	for _, spelling := range spellings {
		if found := here.Archive.Find(here.Tip, plain.NFC(spelling)); found.Exists() && !f.Exists() {
			f = found
		}
	}
	const maxLinks = 8
	for i := 0; i < maxLinks && f.IsLink(); i++ {
		target, _ := here.Archive.Blob(f.ID)
		f = here.Archive.Find(here.Tip, path.Join(path.Dir(f.Path), string(target)))
	}
	return f
}

// withLocalEdits returns a draft on the tip that has the texts as they were edited here, so that a
// repair shows at once. A text that is merely behind the trunk was not edited.
func withLocalEdits(here *standing.Pool, docs []git.File) (git.ID, []git.File) {
	store := here.Archive.Store
	var bases []git.ID
	if here.Head != "" && here.Head != here.Tip {
		bases = store.MergeBases(here.Head, here.Tip)
	}
	edits := map[string]git.Entry{}
	for i, doc := range docs {
		data, skip, err := worktree.Read(here.Repo, doc.Path)
		if err != nil || skip != "" || len(data) > item.MaxBytes || worktree.Holds(data, doc.ID) {
			continue
		}
		behind := func(base git.ID) bool { return worktree.Holds(data, store.Lookup(base, doc.Path).ID) }
		if !slices.ContainsFunc(bases, behind) {
			docs[i].Entry = store.DraftBlob(data, doc.Entry)
			edits[doc.Path] = docs[i].Entry
		}
	}
	if len(edits) == 0 {
		return here.Tip, docs
	}
	return store.DraftCommit(store.DraftTree(store.TreeOf(here.Tip), edits), "", here.Tip).ID, docs
}
