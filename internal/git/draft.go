package git

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Drafts are objects that exist only in a Store. They let the gate judge a commit
// before it is made, without writing to the repository.

// DraftBlob returns a file entry for content. It has the mode of like, if that is a file.
func (s *Store) DraftBlob(data []byte, like Entry) Entry {
	if !like.IsFile() {
		like.Mode = filemode.Regular
	}
	return Entry{like.Mode, s.draft("blob", data, s.Repo.IDLength)}
}

// DraftTree returns base with the edits made. A zero entry deletes its path.
func (s *Store) DraftTree(base ID, edits map[string]Entry) ID {
	entries := map[string]Entry{}
	for _, slot := range s.tree(base).slots {
		entries[string(slot.name)] = slot.entry()
	}
	below := map[string]map[string]Entry{}
	for path, entry := range edits {
		name, rest, nested := strings.Cut(path, "/")
		switch {
		case !nested:
			entries[name] = entry
		case below[name] == nil:
			below[name] = map[string]Entry{rest: entry}
		default:
			below[name][rest] = entry
		}
	}
	for name, edits := range below {
		var sub ID
		if entries[name].IsDir() {
			sub = entries[name].ID
		}
		sub = s.DraftTree(sub, edits)
		if len(s.drafts[sub].data) > 0 {
			entries[name] = Entry{filemode.Dir, sub}
		} else if entries[name].IsDir() {
			delete(entries, name)
		}
	}
	return s.draft("tree", encodeTree(entries), s.Repo.IDLength)
}

// encodeTree returns the entries that exist, as Git stores a tree.
func encodeTree(entries map[string]Entry) []byte {
	names := slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		return bytes.Compare(sortName([]byte(a), entries[a].Mode), sortName([]byte(b), entries[b].Mode))
	})
	var raw []byte
	for _, name := range names {
		if entry := entries[name]; entry.Exists() {
			raw = fmt.Appendf(raw, "%o %s\x00", uint32(entry.Mode), name)
			raw, _ = hex.AppendDecode(raw, []byte(entry.ID)) // An ID is always hexadecimal.
		}
	}
	return raw
}

// DraftCommit returns a commit of the tree. Empty parents are left out.
func (s *Store) DraftCommit(tree ID, message string, parents ...ID) Commit {
	parents = slices.DeleteFunc(slices.Clone(parents), func(id ID) bool { return id == "" })
	id := s.draft("commit", fmt.Append(nil, tree, parents, message), len(tree))
	s.commits[id] = header{tree, parents}
	return Commit{ID: id, Parents: parents, Message: message}
}

// IsDraft reports whether an object exists only in the store.
func (s *Store) IsDraft(id ID) bool {
	_, ok := s.drafts[id]
	return ok
}

func (s *Store) draft(kind string, data []byte, idLength int) ID {
	id := hash(kind, data, idLength)
	s.drafts[id] = object{id, kind, data, len(data)}
	return id
}
