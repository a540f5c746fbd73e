package export

import (
	"fmt"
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

const (
	notice = "<!-- Written by `poolgit export`. Change the push item, not this text. -->\n"
	// keeper stands in an export that has no rule, so that the next rule reaches the agent too.
	keeper = ".keep"
	// codexLimit is how much Codex reads of all its AGENTS.md files together, by default.
	codexLimit = 32 << 10
)

// A target is the part of a commit that holds one agent's export.
type target interface {
	// exists reports whether the commit has the export.
	exists() bool
	// sample returns a path like those that it has.
	sample() string
	// write puts into the plan what makes it hold just these rules.
	write(p *plan, rules []*rule) error
	// remove puts into the plan what takes it away.
	remove(p *plan) error
}

func targetOf(v snapshot.Snapshot, agent agents.Agent) target {
	if i := slices.IndexFunc(rulefile.Formats, func(f rulefile.Format) bool { return f.Agent == agent }); i >= 0 {
		return newFolder(v, rulefile.Formats[i])
	}
	return newBlock(v)
}

// A folder holds a file for each rule, inside the agent's own rules folder.
type folder struct {
	rulefile.Format
	view  snapshot.Snapshot
	dir   string
	files map[string][]byte // the exports that are there
}

func newFolder(v snapshot.Snapshot, format rulefile.Format) *folder {
	f := &folder{format, v, format.Folder + "/poolgit", map[string][]byte{}}
	if !v.File(f.dir).IsDir() {
		return f
	}
	var names []string
	var ids []git.ID
	for _, file := range v.Archive.Files(v.Commit, func(dir string) bool { return tiers.Within(dir, f.dir) || tiers.Within(f.dir, dir) }) {
		if tiers.Within(file.Path, f.dir) && file.IsFile() {
			names, ids = append(names, file.Path), append(ids, file.ID)
		}
	}
	v.Archive.Blobs(ids, func(i int, data []byte, _ int) {
		if rulefile.Exported(data) {
			f.files[names[i]] = slices.Clone(data)
		}
	})
	return f
}

func (f *folder) exists() bool { return len(f.files) > 0 }

func (f *folder) sample() string { return path.Join(f.dir, "rule"+f.Extension) }

func (f *folder) write(p *plan, rules []*rule) error {
	for dir := f.dir; dir != "."; dir = path.Dir(dir) {
		if entry := f.view.File(dir); entry.Exists() && !entry.IsDir() {
			return fmt.Errorf("%s is not a folder, so the rules for %s cannot be written in it; name the other agents, or make it one", dir, f.Agent)
		}
	}
	wanted, taken := map[string]string{}, map[string]bool{}
	for _, r := range rules {
		name := f.freeName(rulefile.Stem(f.view.Policy.Below(r.doc.Path)), taken)
		importsFrom := "."
		if f.Agent == agents.Claude {
			importsFrom = path.Dir(name)
		}
		wanted[name] = f.Frontmatter(r.header) + rulefile.ExportMark + "\n" + notice + "\n" + r.preamble() + "\n" + r.body(importsFrom)
	}
	if len(rules) == 0 {
		wanted[path.Join(f.dir, keeper)] = rulefile.ExportMark + "\n"
	}
	for name, old := range f.files {
		if _, stays := wanted[name]; !stays {
			p.change(name, old, nil)
		}
	}
	for name, text := range wanted {
		p.change(name, f.files[name], []byte(text))
	}
	return nil
}

// freeName returns a path that neither another rule nor a file of the team's has.
func (f *folder) freeName(stem string, taken map[string]bool) string {
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprintf("-%d", n) {
		name := path.Join(f.dir, stem+suffix+f.Extension)
		if !taken[plain.Fold(name)] && (f.files[name] != nil || !f.view.File(name).Exists()) {
			taken[plain.Fold(name)] = true
			return name
		}
	}
}

func (f *folder) remove(p *plan) error {
	for name, old := range f.files {
		p.change(name, old, nil)
	}
	return nil
}

// A block holds all rules, between two marks in AGENTS.md or in the file that it links to.
type block struct {
	rulefile.Block
	path            string
	text            []byte
	damage, refusal error
}

// BlockFile returns the path of the file that is read as the root's AGENTS.md.
func BlockFile(v snapshot.Snapshot) string {
	if file := v.File(rulefile.AgentsFile); file.IsLink() {
		link, _ := v.Archive.Blob(file.ID)
		return path.Clean(string(link))
	}
	return rulefile.AgentsFile
}

func newBlock(v snapshot.Snapshot) *block {
	b := &block{path: BlockFile(v)}
	file, size := v.File(b.path), 0
	if file.IsFile() {
		b.text, size = v.Archive.Blob(file.ID)
	}
	if file.Exists() && !file.IsFile() || !v.Policy.Place(b.path).Gated() && b.path != rulefile.AgentsFile || size > len(b.text) || plain.Binary(b.text) {
		b.refusal = fmt.Errorf("%s is not a UTF-8 text file of the repository, so no block can be written in it", rulefile.AgentsFile)
	} else if b.Block, b.damage = rulefile.CutBlock(b.text); b.damage != nil {
		b.refusal = fmt.Errorf("%s: %w", plain.Line(b.path), b.damage)
	}
	return b
}

func (b *block) exists() bool { return b.Found || b.damage != nil }

func (b *block) sample() string { return b.path }

func (b *block) write(p *plan, rules []*rule) error {
	if b.refusal != nil {
		return b.refusal
	}
	sections := []string{notice}
	for _, r := range rules {
		sections = append(sections, "---\n", r.preamble(), contained(r.rootBody))
	}
	text := b.With(strings.Join(sections, "\n"))
	if len(text) > codexLimit {
		p.warnings = append(p.warnings, fmt.Sprintf("%s has %d bytes, over the limit of 32 KiB (%d) that Codex reads; it drops the rest without a word. "+
			"Keep fewer push items, or raise project_doc_max_bytes in .codex/config.toml", plain.Line(b.path), len(text), codexLimit))
	}
	p.change(b.path, b.text, text)
	return nil
}

func (b *block) remove(p *plan) error {
	if b.Found {
		p.change(b.path, b.text, b.Without())
	}
	return b.damage
}
