package snapshot

import (
	"poolgit/internal/git"
	"poolgit/internal/item"
)

// An Archive reads items and policies out of Git, each version once.
// Errors gather in its Store.
type Archive struct {
	*git.Store

	metas    map[git.ID]*item.Meta
	policies map[git.ID]PolicyFile
	bodies   map[reading]git.ID
	imports  map[reading][]string
}

// NewArchive starts reading a repository. The caller closes it.
func NewArchive(repo *git.Repo) *Archive {
	return &Archive{
		Store:    git.NewStore(repo),
		metas:    map[git.ID]*item.Meta{},
		policies: map[git.ID]PolicyFile{},
		bodies:   map[reading]git.ID{},
		imports:  map[reading][]string{},
	}
}

// At returns the pool of one commit, under its own policy or else the defaults.
func (a *Archive) At(commit git.ID) Snapshot { return Snapshot{a, commit, a.PolicyOf(commit)} }

// Doc reads and parses a file.
func (a *Archive) Doc(f git.File) *item.Doc {
	var data []byte
	if f.IsFile() {
		data, _ = a.Blob(f.ID)
	}
	return item.Parse(f.Path, data)
}

// noMeta is shared by all the files that have nothing to say.
var noMeta = new(item.Meta)

// HasMeta reports whether a file is of a kind that can have frontmatter.
func HasMeta(f git.File) bool { return f.IsFile() && item.Markdown(f.Path) }

// Meta returns a file's frontmatter. The caller must not change it.
func (a *Archive) Meta(f git.File) *item.Meta {
	if !HasMeta(f) {
		return noMeta
	}
	if a.metas[f.ID] == nil {
		a.Preload([]git.File{f})
	}
	return a.metas[f.ID]
}

// Remember supplies the frontmatter of a file that was parsed elsewhere.
func (a *Archive) Remember(f git.File, meta *item.Meta) {
	if HasMeta(f) {
		a.metas[f.ID] = meta
	}
}

// Preload reads many files' frontmatter in one request.
func (a *Archive) Preload(files []git.File) {
	var ids []git.ID
	for _, f := range files {
		if HasMeta(f) && a.metas[f.ID] == nil {
			a.metas[f.ID] = noMeta
			ids = append(ids, f.ID)
		}
	}
	a.Blobs(ids, func(i int, data []byte, _ int) {
		a.metas[ids[i]] = new(item.Parse(".md", data).Meta)
	})
}
