package provenance

import (
	"slices"

	"poolgit/internal/fields"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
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

// A PolicyFile is one version of the policy file. Policy is nil if there are Problems.
type PolicyFile struct {
	Policy   *tiers.Policy
	Problems []fields.Problem
}

// NewArchive starts reading a repository. The caller closes it.
func NewArchive(repo *git.Repo) *Archive {
	return &Archive{
		Store: git.NewStore(repo), metas: map[git.ID]*item.Meta{}, policies: map[git.ID]PolicyFile{},
		bodies: map[reading]git.ID{}, imports: map[reading][]string{},
	}
}

// Doc reads and parses a file.
func (a *Archive) Doc(f git.File) *item.Doc {
	var data []byte
	if f.IsFile() {
		data, _ = a.Blob(f.ID)
	}
	return item.Parse(f.Path, data)
}

var noMeta = new(item.Meta)

// Meta returns a file's frontmatter. The caller must not change it.
func (a *Archive) Meta(f git.File) *item.Meta {
	if !hasMeta(f) {
		return noMeta
	}
	if a.metas[f.ID] == nil {
		a.Preload([]git.File{f})
	}
	return a.metas[f.ID]
}

// Remember supplies the frontmatter of a file that was parsed elsewhere.
func (a *Archive) Remember(f git.File, meta *item.Meta) {
	if hasMeta(f) {
		a.metas[f.ID] = meta
	}
}

// Preload reads many files' frontmatter in one request.
func (a *Archive) Preload(files []git.File) {
	var ids []git.ID
	for _, f := range files {
		if hasMeta(f) && a.metas[f.ID] == nil {
			a.metas[f.ID], ids = noMeta, append(ids, f.ID)
		}
	}
	a.Blobs(ids, func(i int, data []byte, _ int) {
		if doc := item.Parse(".md", data); len(doc.Body) < len(doc.Text) || doc.Problems != nil || doc.Binary || doc.TooLarge || doc.HasAt {
			a.metas[ids[i]] = new(doc.Meta)
		}
	})
}

func hasMeta(f git.File) bool { return f.IsFile() && item.Markdown(f.Path) }

// PolicyAt reads the policy file of a commit, and reports whether there is one.
func (a *Archive) PolicyAt(commit git.ID) (PolicyFile, bool) {
	entry := a.Lookup(commit, tiers.PolicyFile)
	switch {
	case !entry.Exists() || entry.IsDir():
		return PolicyFile{}, false
	case !entry.IsFile():
		return PolicyFile{Problems: []fields.Problem{{Line: 1, Message: "the policy is a link; make it a regular file"}}}, true
	}
	file, known := a.policies[entry.ID]
	if !known {
		data, _ := a.Blob(entry.ID)
		file.Policy, file.Problems = tiers.Parse(data)
		a.policies[entry.ID] = file
	}
	return file, true
}

// Pools gives the pool as each commit of a history has it.
type Pools struct {
	*Archive
	// Defaults is the policy of every commit, where none of the tips has one.
	Defaults *tiers.Policy
	// Guessed is set once an unreadable policy has been met, and a shallow clone hides the last readable one.
	Guessed bool

	byCommit map[git.ID]*tiers.Policy
}

// Pools returns the pools of a history that is judged with these tips in view.
func (a *Archive) Pools(tips ...git.ID) *Pools {
	p := &Pools{Archive: a, byCommit: map[git.ID]*tiers.Policy{}}
	if !slices.ContainsFunc(tips, func(tip git.ID) bool { _, ok := a.PolicyAt(tip); return ok }) {
		p.Defaults = tiers.Default()
	}
	return p
}

// At returns the pool of a commit. No commit has no pool.
func (p *Pools) At(commit git.ID) View {
	if p.Defaults != nil && commit != "" {
		return View{p.Archive, commit, p.Defaults}
	}
	policy, known := p.byCommit[commit]
	if !known {
		file, exists := p.PolicyAt(commit)
		if policy = file.Policy; exists && policy == nil {
			policy = p.lastReadable(commit)
		}
		p.byCommit[commit] = policy
	}
	return View{p.Archive, commit, policy}
}

// Unchanged records that a commit has its parent's policy file, which spares reading it.
func (p *Pools) Unchanged(commit, parent git.ID) { p.byCommit[commit] = p.At(parent).Policy }

// lastReadable returns the policy that an unreadable one stands for.
func (p *Pools) lastReadable(commit git.ID) *tiers.Policy {
	for p.IsDraft(commit) {
		commit = append(p.Parents(commit), "")[0]
		if file, _ := p.PolicyAt(commit); file.Policy != nil {
			return file.Policy
		}
	}
	if commit != "" {
		for _, version := range p.Versions(commit, tiers.PolicyFile) {
			if file, _ := p.PolicyAt(version); file.Policy != nil {
				return file.Policy
			}
		}
		p.Guessed = p.Guessed || p.Shallow()
	}
	return tiers.Default()
}
