package export

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// placeholder stands in an export that has no rule, so that the next rule reaches the agent too.
const placeholder = ".keep"

// A folder holds a file for each rule, inside the agent's own rules folder.
type folder struct {
	rulefile.Format
	tree  snapshot.Snapshot
	dir   string
	files map[string][]byte // the exports that are there
}

func newFolder(tree snapshot.Snapshot, format rulefile.Format) *folder {
	f := &folder{format, tree, format.ExportFolder(), map[string][]byte{}}
	if !tree.File(f.dir).IsDir() {
		return f
	}
	var names []string
	var ids []git.ID
	onTheWay := func(dir string) bool { return tiers.Within(dir, f.dir) || tiers.Within(f.dir, dir) }
	for _, file := range tree.Archive.Files(tree.Commit, onTheWay) {
		if tiers.Within(file.Path, f.dir) && file.IsFile() {
			names = append(names, file.Path)
			ids = append(ids, file.ID)
		}
	}
	tree.Archive.Blobs(ids, func(i int, data []byte, _ int) {
		if rulefile.Exported(data) {
			f.files[names[i]] = slices.Clone(data)
		}
	})
	return f
}

func (f *folder) exists() bool { return len(f.files) > 0 }

func (f *folder) sample() string { return path.Join(f.dir, "rule"+f.Extension) }

func (f *folder) write(p *plan, rules []*rule) error {
	if err := f.clear(p); err != nil {
		return err
	}
	rules = f.share(p, rules)
	taken := map[string]bool{}
	for _, r := range rules {
		name := f.freeName(path.Join(f.dir, r.stem()), taken)
		text := f.Frontmatter(r.header) + rulefile.ExportMark + "\n" + notice + "\n" +
			r.preamble() + "\n" + r.body(f.spot(name))
		p.change(name, f.files[name], []byte(text))
	}
	if len(rules) == 0 {
		name := path.Join(f.dir, placeholder)
		p.change(name, f.files[name], []byte(rulefile.ExportMark+"\n"))
	}
	return nil
}

// share returns the rules that the agent does not get from a shared AGENTS.md.
func (f *folder) share(p *plan, rules []*rule) []*rule {
	if !p.shared || f.Agent != agents.Claude {
		return rules
	}
	return slices.DeleteFunc(slices.Clone(rules), func(r *rule) bool { return !r.scoped() })
}

// release writes each rule where it was adopted from, or else in the agent's own rules folder.
func (f *folder) release(p *plan, rules []*rule) error {
	if err := f.clear(p); err != nil {
		return err
	}
	rules = f.share(p, rules)
	taken := map[string]bool{}
	for _, r := range rules {
		name := f.formerName(r, p, taken)
		if name == "" {
			name = f.freeName(path.Join(f.Folder, r.stem()), taken)
		}
		front := ""
		if tiers.Within(name, f.Folder) {
			front = f.Frontmatter(r.header)
		}
		scopeIsPlain := r.doc.Scope.Always || r.scopedByPathsAlone()
		p.change(name, f.files[name], []byte(front+r.plainText(f.spot(name), scopeIsPlain)))
	}
	return nil
}

// formerName returns the path from which this agent loaded the rule before it was adopted,
// if that path is free and would give the rule its present scope.
func (f *folder) formerName(r *rule, p *plan, taken map[string]bool) string {
	for _, name := range r.doc.Replaces {
		origin := rulefile.Locate(name)
		_, planned := p.files[name]
		isFree := fs.ValidPath(name) && !planned && !taken[plain.Fold(name)] && !f.tree.File(name).Exists()
		if origin.Reader != f.Agent || !isFree {
			continue
		}
		wholeHome := r.doc.Scope.Always && origin.Home == "" || r.folder() == origin.Home
		if tiers.Within(name, f.Folder) || origin.Always && wholeHome && !strings.Contains(name, f.Folder) {
			taken[plain.Fold(name)] = true
			return name
		}
	}
	return ""
}

// clear plans the removal of every exported file, after checking that the folder can be written.
func (f *folder) clear(p *plan) error {
	for dir := f.dir; dir != "."; dir = path.Dir(dir) {
		if entry := f.tree.File(dir); entry.Exists() && !entry.IsDir() {
			return fmt.Errorf("%s is not a folder, so the rules for %s cannot be written in it; "+
				"name the other agents, or make it one", dir, f.Agent)
		}
	}
	return f.remove(p)
}

// spot returns the place of one of the agent's files. Only Claude Code reads imports from the file's own folder.
func (f *folder) spot(name string) spot {
	if f.Agent == agents.Claude {
		return spot{name, path.Dir(name)}
	}
	return spot{name, "."}
}

// freeName returns a path that neither another rule nor a file of the team's has.
func (f *folder) freeName(stem string, taken map[string]bool) string {
	name := plain.FreeName(stem, f.Extension, func(name string) bool {
		return taken[plain.Fold(name)] || f.files[name] == nil && f.tree.File(name).Exists()
	})
	taken[plain.Fold(name)] = true
	return name
}

func (f *folder) remove(p *plan) error {
	for name, old := range f.files {
		p.change(name, old, nil)
	}
	return nil
}
