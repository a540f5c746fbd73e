package citation

import (
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// goneFrom returns the files of a commit that the tip has changed or removed. Whatever resolved at
// that commit, and does not at the tip, resolved in one of them. The pool's folders hold no
// code and may be large, so they are left out.
func (c *checker) goneFrom(commit git.ID) []git.File {
	files, known := c.gone[commit]
	if !known {
		files = c.goneWithin(commit, func(dir string) bool { return !c.policy.Place(dir).Folder })
		c.gone[commit] = files
	}
	return files
}

func (c *checker) goneWithin(commit git.ID, enter func(dir string) bool) []git.File {
	var files []git.File
	for change := range c.store.Changes(commit, c.tip, enter) {
		if change.Old.Exists() {
			files = append(files, before(change))
		}
	}
	slices.SortFunc(files, func(a, b git.File) int { return byPath(a, b.Path) })
	return files
}

// holdersAt returns the files of a commit that meet a need which the tip does not meet.
func (c *checker) holdersAt(commit git.ID, n need) []git.File {
	if !n.exact {
		return c.holders(c.goneFrom(commit), n)
	}
	leads := func(dir string) bool { return tiers.Within(n.name, plain.NFC(dir)) || n.matched(dir) != "" }
	return c.holders(c.goneWithin(commit, leads), n)
}

// loadWritings reads the code as it was whenever a name or a task was written.
func (c *checker) loadWritings(suspects []*suspect) {
	for _, kind := range []Kind{Name, Task} {
		var files []git.File
		seen := map[git.ID]bool{}
		for _, s := range suspects {
			for _, w := range s.writings {
				if s.kind == kind && !seen[w.commit] {
					seen[w.commit] = true
					files = append(files, c.goneFrom(w.commit)...)
				}
			}
		}
		c.load(files, kind == Name, kind == Task)
	}
}

// resolved looks for the latest writing at which a suspect resolved. It returns nil if there is none.
func (c *checker) resolved(s *suspect) *fall {
	for _, w := range s.writings {
		n := need{target: s.target}
		if s.kind == Path {
			var missing bool
			n, missing = c.pathNeed(s, w)
			if !missing {
				continue
			}
		}
		holders := c.holdersAt(w.commit, n)
		if holders != nil && c.meant(s, n, holders) {
			return &fall{suspect: s, need: n, written: w.commit, holders: holders, onward: w.onward}
		}
	}
	return nil
}

// pathNeed returns the path that a citation named at a writing, and whether the tip lacks it.
// Where it led nowhere from the text's folder or the root, it is taken as the end of a path,
// unless it is a link, or a bare name that only shows how files are named.
func (c *checker) pathNeed(s *suspect, w writing) (n need, missing bool) {
	n.kind = Path
	n.name = c.anchor(w.commit, w.doc, s)
	if n.name != "" {
		n.exact = true
		return n, !c.exists(c.tip, n.name)
	}
	n.name = path.Clean(s.name)
	mayBeLoose := func(m mention) bool {
		return m.span != "" && (strings.Contains(n.name, "/") || !illustrates(m.sentence))
	}
	return n, slices.ContainsFunc(s.mentions, mayBeLoose) && !c.endsSomePath(n.name)
}

// meant reports whether the citation really referred to the match in the holders, and did not match by chance.
func (c *checker) meant(s *suspect, n need, holders []git.File) bool {
	switch s.kind {
	case Path:
		name := n.matched(holders[0].Path)
		folder := name != holders[0].Path
		return (folder || !strings.HasSuffix(s.name, "/")) && !c.ignored(name, folder)
	case Name:
		strongest := absent
		for _, f := range holders {
			strongest = max(strongest, c.role(f, s.name))
		}
		return strongest >= s.leastRole() && strongest != imported
	}
	return true
}
