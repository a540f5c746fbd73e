package claims

import (
	"strconv"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

func sourceKey(name string) string { return hashOf(keyLength, "source", string(tiers.KeyOf(name))) }

// AddSource records the version of a file that the item rests on: the start of its ID, and its size.
func (p Fingerprint) AddSource(f git.File, size int) {
	p.marks[sourceKey(f.Path)] = string(f.ID[:digestLength]) + "+" + strconv.Itoa(size)
}

// Source returns the version of a source that was checked, given the one at the pin. It reports false if
// that version was only ever on a branch that is gone, and the pin's is more than that with an append.
func (p Fingerprint) Source(archive *snapshot.Archive, atPin git.File) (git.File, bool) {
	id, digits, covered := strings.Cut(p.marks[sourceKey(atPin.Path)], "+")
	size, err := strconv.Atoi(digits)
	if !covered || err != nil || size < 0 || strings.HasPrefix(string(atPin.ID), id) {
		return atPin, true
	}
	if atPin.IsFile() {
		data, _ := archive.Blob(atPin.ID)
		if size <= len(data) && strings.HasPrefix(string(git.Hash(data[:size], len(atPin.ID))), id) {
			return git.File{Path: atPin.Path, Entry: archive.DraftBlob(data[:size], atPin.Entry)}, true
		}
	}
	if len(id) != digestLength || strings.Trim(id, "0123456789abcdef") != "" {
		return atPin, false
	}
	checked := git.File{Path: atPin.Path, Entry: archive.DraftBlob(nil, atPin.Entry)}
	checked.ID = archive.Resolve(id + "^{blob}")[0]
	return checked, checked.ID != ""
}
