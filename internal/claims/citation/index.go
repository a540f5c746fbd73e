package citation

import (
	"path"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// An Index holds what a pool's files cite at one tip, and what is broken. It can be stored, and
// brought to a later tip for the price of the commits between. The zero Index knows nothing.
type Index struct {
	Tip  git.ID
	Docs map[string]Indexed // by path; a file that cites nothing is left out
}

// Indexed is what an Index holds of one file.
type Indexed struct {
	Words  []string // sorted
	Broken []Broken
}

// From this many new commits or changed files on, checking afresh is quicker than reading them.
const (
	maxCommits = 100
	maxChanges = 2000
)

// Advance returns the index at tip, under the same policy as before. commits are those that tip has
// and the index's own tip lacks.
func (x *Index) Advance(store *git.Store, policy *tiers.Policy, tip git.ID, commits []git.Commit) *Index {
	if x.Tip == tip {
		return x
	}
	c := newChecker(store, policy, tip)
	next := &Index{Tip: tip, Docs: map[string]Indexed{}}
	var changes []git.Change
	if x.Tip != "" {
		changes = store.Diff(x.Tip, tip, nil)
	}
	ignores := func(change git.Change) bool { return path.Base(change.Path) == ".gitignore" }
	if x.Tip == "" || len(commits) > maxCommits || len(changes) > maxChanges || slices.ContainsFunc(changes, ignores) {
		suspects := c.suspects(Docs(store, policy, tip))
		next.record(suspects, c.check(slices.Clone(suspects)).Broken)
		return next
	}
	d := x.deltaTo(c.code, commits, changes)
	var docs []git.File
	changed := map[string]git.File{} // what lay there before
	for _, change := range changes {
		changed[change.Path] = before(change)
		if Checked(policy, after(change)) {
			docs = append(docs, after(change))
		}
	}
	for name, doc := range x.Docs {
		_, replaced := changed[name]
		unsettled := func(word string) bool { return d.unsettles(word, doc) }
		switch {
		case replaced:
		case d.replayed[name] || slices.ContainsFunc(doc.Words, unsettled):
			docs = append(docs, git.File{Path: name, Entry: store.Lookup(tip, name)})
		default:
			next.Docs[name] = doc
		}
	}
	all := c.suspects(docs)
	var suspects []*suspect
	var kept []Broken
	for _, s := range all {
		doc := x.Docs[s.doc]
		another := func(b Broken) bool { return b.Kind != s.kind || b.Name != s.name }
		broken := slices.DeleteFunc(slices.Clone(doc.Broken), another)
		old, edited := changed[s.doc]
		edited = edited && (len(broken) > 0 || reworded(c.history.mentions(old, s.target), s.mentions))
		if edited || d.replayed[s.doc] || d.unsettles(s.word(), doc) {
			suspects = append(suspects, s)
		} else {
			kept = append(kept, broken...)
		}
	}
	next.record(all, sorted(append(kept, c.check(suspects).Broken...)))
	return next
}

// deltaTo reads the new commits, and the changes between the two tips.
func (x *Index) deltaTo(c *code, commits []git.Commit, changes []git.Change) delta {
	d := delta{lost: map[string]bool{}, gained: map[string]bool{}, replayed: map[string]bool{}}
	if len(x.Docs) == 0 {
		return d
	}
	buildsOn := func(commit git.Commit) bool { return slices.Contains(commit.Parents, x.Tip) }
	d.diverged = !slices.ContainsFunc(commits, buildsOn)
	d.add(c, changes)
	if len(commits) == 1 && !d.diverged {
		return d
	}
	c.store.Walk(commits, func(_ git.Commit, changes [][]git.Change) {
		d.add(c, changes[0])
		for _, change := range changes[0] {
			d.replayed[change.Path] = true
		}
	})
	return d
}

// unsettles reports whether the commits can change what is said of a file's citations of a word.
func (d delta) unsettles(word string, doc Indexed) bool {
	return d.lost[word] || slices.ContainsFunc(doc.Broken, func(b Broken) bool {
		cited := target{kind: b.Kind, name: b.Name}
		if cited.word() != word {
			return false
		}
		successor := target{kind: b.Kind, name: b.Suggestion}
		successorGone := b.Suggestion != "" && d.lost[successor.word()]
		return d.diverged || d.gained[word] || successorGone
	})
}

func (x *Index) record(cited []*suspect, broken []Broken) {
	words := map[string][]string{}
	for _, s := range cited {
		words[s.doc] = append(words[s.doc], s.word())
	}
	for name, list := range words {
		slices.Sort(list)
		x.Docs[name] = Indexed{Words: slices.Compact(list)}
	}
	for _, b := range broken {
		doc := x.Docs[b.Path]
		doc.Broken = append(doc.Broken, b)
		x.Docs[b.Path] = doc
	}
}
