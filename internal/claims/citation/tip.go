package citation

import (
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// scanBatch is how many files are read before it is asked again whether any name is still sought.
const scanBatch = 2048

// files lists the tip, the first time that it is needed.
func (c *checker) files() []git.File {
	if c.listing == nil {
		c.listing = c.store.Files(c.tip, nil)
	}
	return c.listing
}

// unresolved returns those of the suspects that do not resolve at the tip. It looks for names
// in the likely files first.
func (c *checker) unresolved(suspects []*suspect, likely ...git.File) []*suspect {
	withTasks := false
	for _, s := range suspects {
		if s.kind == Name {
			c.sought[s.name] = true
		}
		withTasks = withTasks || s.kind == Task
	}
	var taskFiles []git.File
	if withTasks {
		taskFiles = slices.DeleteFunc(slices.Clone(c.files()), func(f git.File) bool { return !c.holdsTasks(f) })
		c.load(taskFiles, false, true)
	}
	c.dropLiveNames(likely)
	if len(c.sought) > 0 {
		c.dropLiveNames(c.files())
	}
	return slices.DeleteFunc(suspects, func(s *suspect) bool {
		switch s.kind {
		case Name:
			return !c.sought[s.name]
		case Task:
			return c.holders(taskFiles, need{target: s.target}) != nil
		}
		return c.anchor(c.tip, s.doc, s) != ""
	})
}

// dropLiveNames stops seeking the names that some files of the tip have.
func (c *checker) dropLiveNames(files []git.File) {
	for batch := range slices.Chunk(files, scanBatch) {
		if len(c.sought) == 0 {
			return
		}
		var unread []git.File
		for _, f := range batch {
			if _, known := c.names[f.ID]; !known && c.holdsNames(f) {
				c.names[f.ID] = nil // Whatever is still sought afterwards is not in it.
				unread = append(unread, f)
			}
		}
		readCode(c.store, unread, func(_ git.File, data []byte) {
			for _, line := range codeLines(data) {
				for _, name := range names(line) {
					if c.sought[string(name)] {
						delete(c.sought, string(name))
					}
				}
			}
		})
	}
}

// anchor returns the path that a citation names in a commit, read from the folder of the text at
// doc or else from the root. It is empty if there is nothing at either.
func (c *checker) anchor(commit git.ID, doc string, s *suspect) string {
	candidates := []string{path.Join(path.Dir(doc), s.name), path.Join(".", s.name)}
	if strings.HasPrefix(s.name, "/") {
		candidates = candidates[1:]
	}
	for _, candidate := range candidates {
		if c.exists(commit, plain.NFC(candidate)) {
			return plain.NFC(candidate)
		}
	}
	return ""
}

// exists reports whether a commit has a path, or has a link or a submodule behind which it may lie.
func (c *checker) exists(commit git.ID, name string) bool {
	if c.store.Find(commit, name).Exists() {
		return true
	}
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if entry := c.store.Lookup(commit, dir); entry.Exists() {
			return entry.IsLink() || entry.IsSubmodule()
		}
	}
	return false
}

// endsSomePath reports whether a file or a folder of the tip has a path that ends in name.
func (c *checker) endsSomePath(name string) bool {
	if c.byWord == nil {
		c.byWord = map[string][]string{}
		seen := map[string]bool{".": true}
		for _, f := range c.files() {
			for at := plain.NFC(f.Path); !seen[at] && c.counts(f); at = path.Dir(at) {
				seen[at] = true
				c.byWord[path.Base(at)] = append(c.byWord[path.Base(at)], "/"+at)
			}
		}
	}
	endsSo := func(at string) bool { return strings.HasSuffix(at, "/"+name) }
	return slices.ContainsFunc(c.byWord[path.Base(name)], endsSo)
}

// ignored reports whether the tip tells Git to ignore a path. A file that was taken out of Git
// because each clone makes its own is still there for whoever reads the text.
func (c *checker) ignored(name string, folder bool) bool {
	parts := strings.Split(name, "/")
	var patterns []gitignore.Pattern
	for depth := range parts {
		entry := c.store.Lookup(c.tip, path.Join(path.Join(parts[:depth]...), ".gitignore"))
		if !entry.IsFile() {
			continue
		}
		data, _ := c.store.Blob(entry.ID)
		for line := range strings.Lines(string(plain.Decode(data))) {
			line = strings.TrimRight(line, "\r\n")
			if line != "" && line[0] != '#' {
				patterns = append(patterns, gitignore.ParsePattern(line, parts[:depth]))
			}
		}
	}
	return gitignore.NewMatcher(patterns).Match(parts, folder)
}
