package git

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A Mode is the kind of a tree entry.
type Mode = filemode.FileMode

// An Entry is what a tree holds under one name. It is zero where there is nothing.
type Entry struct {
	Mode Mode
	ID   ID
}

// Exists reports whether there is anything.
func (e Entry) Exists() bool { return e.ID != "" }

// IsFile reports whether the entry is a regular file.
func (e Entry) IsFile() bool { return e.Mode == filemode.Regular || e.Mode == filemode.Executable }

// IsLink reports whether the entry is a symbolic link.
func (e Entry) IsLink() bool { return e.Mode == filemode.Symlink }

// IsSubmodule reports whether the entry is a submodule.
func (e Entry) IsSubmodule() bool { return e.Mode == filemode.Submodule }

// IsDir reports whether the entry is a folder.
func (e Entry) IsDir() bool { return e.Mode == filemode.Dir }

// A File is an entry with its path from the repository root.
type File struct {
	Path string
	Entry
}

// maxTreeBytes bounds the trees that are kept between look-ups.
const maxTreeBytes = 16 << 20

type tree struct {
	raw     []byte
	idBytes int
	lookups int
	index   map[string]int // offsets by name, once look-ups have become frequent
}

// A slot is one undecoded entry of a tree.
type slot struct {
	whole, name, id []byte
}

// cut returns the entry at the start of rest; its whole is empty at the end.
func (t *tree) cut(rest []byte) slot {
	space := bytes.IndexByte(rest, ' ')
	end := bytes.IndexByte(rest, 0)
	if space < 0 || end < space || end+1+t.idBytes > len(rest) {
		return slot{}
	}
	return slot{rest[:end+1+t.idBytes], rest[space+1 : end], rest[end+1 : end+1+t.idBytes]}
}

// mode returns the entry's mode in the normal form that Git gives it.
func (s slot) mode() Mode {
	var m Mode
	for _, digit := range s.whole[:bytes.IndexByte(s.whole, ' ')] {
		m = m<<3 | Mode(digit-'0')
	}
	switch kind := m & 0o170000; {
	case kind == filemode.Dir || kind == filemode.Symlink:
		return kind
	case kind != 0o100000:
		return filemode.Submodule
	case m&0o100 != 0:
		return filemode.Executable
	}
	return filemode.Regular
}

func (s slot) entry() Entry { return Entry{s.mode(), ID(hex.EncodeToString(s.id))} }

func (t *tree) slots(yield func(offset int, s slot) bool) {
	for offset := 0; ; {
		s := t.cut(t.raw[offset:])
		if s.whole == nil || !yield(offset, s) {
			return
		}
		offset += len(s.whole)
	}
}

func (t *tree) get(name string) Entry {
	t.lookups++
	if t.lookups == 8 {
		t.index = map[string]int{}
		for offset, s := range t.slots {
			t.index[string(s.name)] = offset
		}
	}
	if offset, ok := t.index[name]; ok {
		return t.cut(t.raw[offset:]).entry()
	}
	if t.index == nil {
		for _, s := range t.slots {
			if string(s.name) == name {
				return s.entry()
			}
		}
	}
	return Entry{}
}

// loadTrees returns the trees with those IDs, reading at once all that are not kept.
func (s *Store) loadTrees(ids ...ID) []*tree {
	trees := make([]*tree, len(ids))
	var wanted []ID
	var places []int
	for i, id := range ids {
		trees[i] = s.trees[id]
		if trees[i] != nil {
			continue
		}
		trees[i] = new(tree)
		if id != "" {
			wanted = append(wanted, id)
			places = append(places, i)
		}
	}
	s.objects(wanted, func(i int, o object) {
		if o.kind != "tree" {
			s.Fail(fmt.Errorf("object %s is a %s where a tree should be", o.id, o.kind))
			return
		}
		s.treeBytes += len(o.data)
		if s.treeBytes > maxTreeBytes {
			s.trees = map[ID]*tree{}
			s.treeBytes = len(o.data)
		}
		t := trees[places[i]]
		t.raw = slices.Clone(o.data)
		t.idBytes = len(o.id) / 2
		s.trees[o.id] = t
	})
	return trees
}

func (s *Store) tree(id ID) *tree {
	if t := s.trees[id]; t != nil {
		return t
	}
	return s.loadTrees(id)[0]
}

// Lookup returns what a commit holds at exactly that path.
func (s *Store) Lookup(commit ID, path string) Entry {
	entry := Entry{filemode.Dir, s.TreeOf(commit)}
	for name := range strings.SplitSeq(path, "/") {
		if !entry.IsDir() {
			return Entry{}
		}
		entry = s.tree(entry.ID).get(name)
	}
	return entry
}

// Find is Lookup for a path that may be stored in another Unicode form.
func (s *Store) Find(commit ID, path string) File {
	if entry := s.Lookup(commit, path); entry.Exists() || plain.ASCII(path) {
		return File{path, entry}
	}
	found := File{Path: path}
	key := tiers.KeyOf(path)
	leads := func(dir string) bool { return tiers.Within(string(key), string(tiers.KeyOf(dir))) }
	for _, change := range s.Diff("", commit, leads) {
		if tiers.KeyOf(change.Path) == key {
			found = File{change.Path, change.New}
		}
	}
	return found
}

type header struct {
	tree    ID
	parents []ID
}

// TreeOf returns a commit's tree. No commit has the empty tree.
func (s *Store) TreeOf(commit ID) ID { return s.header(commit).tree }

// Parents returns the parents that a commit records, even those that a shallow clone lacks.
func (s *Store) Parents(commit ID) []ID { return s.header(commit).parents }

// FirstParent returns a commit's first parent, or none for a root.
func (s *Store) FirstParent(commit ID) ID {
	if parents := s.Parents(commit); len(parents) > 0 {
		return parents[0]
	}
	return ""
}

func (s *Store) header(commit ID) header {
	h, known := s.commits[commit]
	if known || commit == "" {
		return h
	}
	s.objects([]ID{commit}, func(_ int, o object) {
		for line := range bytes.Lines(o.data) {
			key, value, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
			switch key {
			case "tree":
				h.tree = ID(value)
			case "parent":
				h.parents = append(h.parents, ID(value))
			default:
				return
			}
		}
	})
	if h.tree == "" {
		s.Fail(fmt.Errorf("object %s is not a commit", commit))
	}
	s.commits[commit] = h
	return h
}
