package tiers

import (
	"path"

	"poolgit/internal/plain"
)

// A Key is a path as it is compared. Git stores a name in whichever Unicode form it was
// typed in, so two spellings of one name have different bytes but the same Key.
type Key string

// KeyOf returns the key of a path from the repository root.
func KeyOf(name string) Key { return Key(plain.NFC(name)) }

// SamePath reports whether two paths have one key.
func SamePath(a, b string) bool { return a == b || KeyOf(a) == KeyOf(b) }

// Enclosing yields the key itself and then each folder above it, ending with the root, ".".
func (k Key) Enclosing(yield func(Key) bool) {
	for yield(k) && k != "." && k != "/" {
		k = Key(path.Dir(string(k)))
	}
}

// A PathSet is a set of paths, in whichever Unicode form they are given.
type PathSet map[Key]bool

// NewPathSet returns a set of the paths.
func NewPathSet(paths ...string) PathSet {
	set := make(PathSet, len(paths))
	set.Add(paths...)
	return set
}

// Add puts paths in the set.
func (s PathSet) Add(paths ...string) {
	for _, name := range paths {
		s[KeyOf(name)] = true
	}
}

// Has reports whether the path is in the set.
func (s PathSet) Has(name string) bool { return s[KeyOf(name)] }

// Covers reports whether the path, or a folder above it, is in the set.
func (s PathSet) Covers(name string) bool {
	if len(s) == 0 {
		return false
	}
	for key := range KeyOf(name).Enclosing {
		if s[key] {
			return true
		}
	}
	return false
}
