// Package search ranks texts by relevance, from an index that needs no upkeep.
//
// The caller lists its entries at every Open, and the index is brought up to
// date by what changed. An answer, scores included, depends only on the query
// and on the entries that it may see: never on the order in which they were
// indexed, nor on whether the index's folder is missing, damaged, read-only or
// in use by other processes. Any text is a valid query.
package search

import (
	"os"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// A Corpus is the entries to search, numbered from zero.
type Corpus interface {
	Len() int
	// Identity returns a key and a content hash, which together determine the
	// entry's Document. No two entries have the same pair.
	Identity(entry int) (key, hash string)
	// Document is called only for entries that the index lacks, from several
	// goroutines at once.
	Document(entry int) (Document, error)
}

// An Index is a searchable view of a Corpus. It is for one goroutine at a time.
type Index struct {
	dir      string
	corpus   Corpus
	ids      []docID
	byID     map[docID]int // made when first needed
	segments []*segment
	bodies   []uint64            // of each entry
	lengths  []uint32            // of each entry, in weighted words
	files    map[string]*os.File // by name: those that were opened, sound or not
	opening  sync.Mutex          // guards files while segments are built side by side
}

// Open returns an index of corpus that is kept in the folder dir. It fails
// only when the corpus does.
func Open(dir string, corpus Corpus) (*Index, error) {
	ix := &Index{dir: dir, corpus: corpus, ids: make([]docID, corpus.Len()), files: map[string]*os.File{}}
	var identity []byte
	for entry := range ix.ids {
		key, hash := corpus.Identity(entry)
		identity = append(append(append(identity[:0], key...), 0), hash...)
		ix.ids[entry] = docID(xxhash.Sum64(identity))
	}
	if err := ix.update(); err != nil {
		ix.Close()
		return nil, err
	}
	return ix, nil
}

// Close releases the index's files.
func (ix *Index) Close() {
	for _, file := range ix.files {
		_ = file.Close() // opened only for reading
	}
}

// match lets one indexed document stand for each entry, and returns the entries
// that have none. Documents that stand for nothing play no part in a query.
func (ix *Index) match() (missing []int) {
	ix.lengths = make([]uint32, len(ix.ids))
	ix.bodies = make([]uint64, len(ix.ids))
	covered := make([]bool, len(ix.ids))
	for _, s := range ix.segments {
		s.entries = slices.Repeat([]int32{noEntry}, len(s.docs))
		s.live = 0
		next := 0
		for i, doc := range s.docs {
			entry, listed := ix.entryOf(doc.id, next, i == 0)
			if !listed {
				continue
			}
			next = entry + 1
			if !covered[entry] {
				covered[entry] = true
				s.entries[i] = int32(entry)
				ix.lengths[entry] = doc.length
				ix.bodies[entry] = doc.body
				s.live++
			}
		}
	}
	for entry, done := range covered {
		if !done {
			missing = append(missing, entry)
		}
	}
	return missing
}

// entryOf finds the entry with an id. Documents are stored in the order of
// their entries, so the guess, which is the entry after the last one found, is
// right unless the corpus has changed. A segment's first document takes a scan.
func (ix *Index) entryOf(id docID, guess int, first bool) (int, bool) {
	switch {
	case guess < len(ix.ids) && ix.ids[guess] == id:
		return guess, true
	case first:
		entry := slices.Index(ix.ids, id)
		return entry, entry >= 0
	case ix.byID == nil:
		ix.byID = make(map[docID]int, len(ix.ids))
		for entry, id := range ix.ids {
			ix.byID[id] = entry
		}
	}
	entry, listed := ix.byID[id]
	return entry, listed
}

// postings returns the postings of term, reusing list. A segment that turns
// out to be damaged is replaced on the way.
func (ix *Index) postings(term string, list []posting) ([]posting, error) {
	list = list[:0]
	for i, s := range ix.segments {
		damage := s.postings(term, func(p posting) { list = append(list, p) })
		if damage == nil {
			continue
		}
		ix.segments = slices.Delete(ix.segments, i, i+1)
		if err := ix.update(); err != nil {
			return nil, err
		}
		return ix.postings(term, list)
	}
	return list, nil
}
