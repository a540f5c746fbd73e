package provenance

import (
	"bytes"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
)

// An Edit is a file's blob before and after a change.
type Edit struct{ Before, After git.ID }

// Appends returns those of the edits that only add lines at the end, and so lose
// nothing. Where one edit follows on from the last, their blob is read once.
func Appends(archive snapshot.Reader, edits []Edit) map[Edit]bool {
	var ids []git.ID
	for _, e := range edits {
		if len(ids) == 0 || ids[len(ids)-1] != e.Before {
			ids = append(ids, e.Before)
		}
		ids = append(ids, e.After)
	}
	appends := map[Edit]bool{}
	arrived := make([]bool, len(ids))
	texts := map[int][]byte{} // of those that have a neighbour still to come
	archive.Blobs(ids, func(i int, data []byte, size int) {
		arrived[i] = true
		if size <= git.MaxRead {
			texts[i] = bytes.Clone(plain.Decode(data))
		}
		for _, at := range []int{i - 1, i} {
			if grew(texts[at], texts[at+1]) {
				appends[Edit{ids[at], ids[at+1]}] = true
			}
		}
		for at := max(i-1, 0); at <= min(i+1, len(ids)-1); at++ {
			if arrived[max(at-1, 0)] && arrived[min(at+1, len(ids)-1)] {
				delete(texts, at)
			}
		}
	})
	return appends
}

// grew reports whether a text that ended with a whole line has only been added to.
func grew(old, now []byte) bool {
	return bytes.HasSuffix(old, []byte("\n")) && bytes.HasPrefix(now, old)
}
