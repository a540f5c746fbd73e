package export

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// BlockFile returns the path of the file that is read as the root's AGENTS.md.
func BlockFile(tree snapshot.Snapshot) string {
	if file := tree.File(rulefile.AgentsFile); file.IsLink() {
		link, _ := tree.Archive.Blob(file.ID)
		return path.Clean(string(link))
	}
	return rulefile.AgentsFile
}

// A block is the part of one AGENTS.md that lies between two marks.
type block struct {
	rulefile.Block
	path    string
	text    []byte // the whole file
	damage  error  // its marks are not a pair
	refusal error  // why it cannot be written
}

func readBlock(tree snapshot.Snapshot, name string) *block {
	b := &block{path: name}
	file := tree.File(name)
	size := 0
	if file.IsFile() {
		b.text, size = tree.Archive.Blob(file.ID)
	}
	isText := (!file.Exists() || file.IsFile()) && size == len(b.text) && !plain.Binary(b.text)
	if !isText || !tree.Policy.Place(name).Gated() && name != rulefile.AgentsFile {
		b.refusal = fmt.Errorf("%s is not a UTF-8 text file of the repository, so no block can be written in it",
			rulefile.AgentsFile)
		return b
	}
	b.Block, b.damage = rulefile.CutBlock(b.text)
	if b.damage != nil {
		b.damage = fmt.Errorf("%s: %w", plain.Line(name), b.damage)
		b.refusal = b.damage
	}
	return b
}

func (b *block) exists() bool { return b.Found || b.damage != nil }

// blocks are the export for Codex and the other readers of AGENTS.md. A rule whose scope is one
// folder goes to that folder's file. All others go to the root's, whose block stays even when it is empty.
type blocks struct {
	tree     snapshot.Snapshot
	byFolder map[string]*block // the root is "."
}

func newBlocks(pool *standing.Pool) *blocks {
	tree := pool.Snapshot()
	root := readBlock(tree, BlockFile(tree))
	bs := &blocks{tree, map[string]*block{".": root}}
	for _, s := range pool.Surfaces {
		dir, name := path.Split(s.Path)
		if s.Origin == standing.FromTrunk && s.Facts.Holds != nil && name == rulefile.AgentsFile && dir != "" {
			bs.inFolder(path.Clean(dir))
		}
	}
	return bs
}

// inFolder returns the block of a folder's own AGENTS.md, or nil if that file cannot hold one.
func (bs *blocks) inFolder(dir string) *block {
	if b := bs.byFolder[dir]; b != nil {
		return b
	}
	name := path.Join(dir, rulefile.AgentsFile)
	if name == bs.byFolder["."].path || bs.tree.Policy.Place(name).Shelf != tiers.Outside {
		return nil
	}
	// A folder with a policy of its own is a copy of another pool, and its exports are that pool's.
	for above := dir; above != "."; above = path.Dir(above) {
		if bs.tree.File(path.Join(above, tiers.PolicyFile)).Exists() {
			return nil
		}
	}
	b := readBlock(bs.tree, name)
	if b.refusal != nil && b.damage == nil {
		return nil
	}
	bs.byFolder[dir] = b
	return b
}

// share says which rules go to each folder.
func (bs *blocks) share(rules []*rule) map[string][]*rule {
	shares := map[string][]*rule{}
	for _, r := range rules {
		dir := r.folder()
		// Codex does not read an AGENTS.md that has an override beside it.
		if bs.tree.File(path.Join(dir, rulefile.OverrideFile)).Exists() || bs.inFolder(dir) == nil {
			dir = "."
		}
		shares[dir] = append(shares[dir], r)
	}
	return shares
}

func (bs *blocks) exists() bool { return bs.byFolder["."].exists() }

func (bs *blocks) sample() string { return bs.byFolder["."].path }

func (bs *blocks) write(p *plan, rules []*rule) error {
	return bs.planFiles(p, rules, func(b *block, dir string, rules []*rule) []byte {
		if len(rules) == 0 && dir != "." {
			return b.Without()
		}
		rules, pointer := p.withoutScoped(dir, rules, claudeFormat().ExportFolder())
		return b.With(sections(dir, pointer, rules))
	})
}

func spotIn(dir string) spot { return spot{path.Join(dir, rulefile.AgentsFile), dir} }

// sections returns what stands between the marks in a folder's file.
func sections(dir string, lead []string, rules []*rule) string {
	parts := append([]string{notice}, lead...)
	for _, r := range rules {
		parts = append(parts, rulefile.Separator, r.preamble(), contained(r.body(spotIn(dir))))
	}
	return strings.Join(parts, "\n")
}

func (bs *blocks) release(p *plan, rules []*rule) error {
	return bs.planFiles(p, rules, func(b *block, dir string, rules []*rule) []byte {
		if len(rules) == 0 {
			return b.Without()
		}
		rules, texts := p.withoutScoped(dir, rules, claudeFormat().Folder)
		for _, r := range rules {
			scopeIsPlain := r.doc.Scope.Always || dir != "." && r.scopedByPathsAlone()
			texts = append(texts, contained(r.plainText(spotIn(dir), scopeIsPlain)))
		}
		return b.Replaced(strings.Join(texts, "\n"+rulefile.Separator+"\n"))
	})
}

// planFiles plans each file as render makes it from its share of the rules.
func (bs *blocks) planFiles(p *plan, rules []*rule, render func(b *block, dir string, rules []*rule) []byte) error {
	shares := bs.share(rules)
	sizes := map[string]int{}
	for _, dir := range slices.Sorted(maps.Keys(bs.byFolder)) {
		b := bs.byFolder[dir]
		if b.refusal != nil {
			return b.refusal
		}
		text := render(b, dir, shares[dir])
		sizes[dir] = len(text)
		p.change(b.path, b.text, text)
	}
	bs.warnOfSize(p, sizes)
	return nil
}

// warnOfSize names each file with which the files from the root down to it pass what Codex reads.
func (bs *blocks) warnOfSize(p *plan, sizes map[string]int) {
	for _, dir := range slices.Sorted(maps.Keys(sizes)) {
		above := 0
		for parent := dir; parent != "."; {
			parent = path.Dir(parent)
			above += sizes[parent]
		}
		total := above + sizes[dir]
		if total <= rulefile.CodexLimit || above > rulefile.CodexLimit {
			continue
		}
		name := plain.Line(bs.byFolder[dir].path)
		if dir != "." {
			name += ", with those above it,"
		}
		p.warnings = append(p.warnings, fmt.Sprintf(
			"%s has %d bytes, over the limit of 32 KiB (%d) that Codex reads; it drops the rest without a word. "+
				"Keep fewer push items, or raise project_doc_max_bytes in .codex/config.toml",
			name, total, rulefile.CodexLimit))
	}
}

func (bs *blocks) remove(p *plan) error {
	for _, b := range bs.byFolder {
		if b.damage != nil {
			return b.damage
		}
		if b.Found {
			p.change(b.path, b.text, b.Without())
		}
	}
	return nil
}
