package search

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"poolgit/internal/cache"
)

const (
	segmentExt   = ".segment"
	lockName     = "lock"
	lockPatience = 30 * time.Second

	fullSegment    = 32 << 20 // bytes of text at which a segment is closed, which bounds memory
	fullVocabulary = 400_000  // and the number of distinct words that does the same
	smallFile      = 4 << 20  // a segment file below this size may be folded into another
	smallSegments  = 8        // how many of those may pile up
	maxBuilders    = 4
	minShare       = 200 // entries that are worth a builder of their own
)

// update gives every entry a document. Writers take turns, so that of many
// processes one does the work; one that gets no turn indexes in memory.
func (ix *Index) update() error {
	ix.openSegments()
	if len(ix.match()) == 0 {
		return nil
	}
	lock := flock.New(filepath.Join(ix.dir, lockName))
	defer lock.Close()
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	_ = os.MkdirAll(ix.dir, 0o777) // if this fails, so does the lock
	writable, _ := lock.TryLockContext(ctx, 5*time.Millisecond)

	ix.openSegments()
	if len(ix.match()) == 0 {
		return nil
	}
	if writable {
		ix.retire()
	}
	if err := ix.build(ix.match(), writable); err != nil {
		return err
	}
	ix.match()
	return nil
}

// openSegments opens the files that it has not tried yet, and passes over any
// that is not a sound segment.
func (ix *Index) openSegments() {
	files, _ := os.ReadDir(ix.dir)
	for _, file := range files {
		name := file.Name()
		if filepath.Ext(name) == segmentExt && file.Type().IsRegular() && ix.files[name] == nil && !ix.uses(name) {
			if s, err := ix.openSegment(name); err == nil {
				ix.segments = append(ix.segments, s)
			}
		}
	}
}

func (ix *Index) uses(name string) bool {
	return slices.ContainsFunc(ix.segments, func(s *segment) bool { return s.name == name })
}

func (ix *Index) openSegment(name string) (*segment, error) {
	file, err := os.Open(filepath.Join(ix.dir, name))
	if err != nil {
		return nil, err
	}
	ix.opening.Lock()
	ix.files[name] = file
	ix.opening.Unlock()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	return decodeSegment(name, io.NewSectionReader(file, 0, size))
}

// retire drops the segments that are mostly dead and, when small ones have
// piled up, the smallest. It takes only those near the size of what it has
// taken already, so an entry is indexed again a logarithmic number of times.
// Then it clears the folder of all that is not in use.
func (ix *Index) retire() {
	ix.segments = slices.DeleteFunc(ix.segments, func(s *segment) bool { return 2*s.live < len(s.docs) })
	slices.SortFunc(ix.segments, func(a, b *segment) int { return cmp.Compare(a.data.Size(), b.data.Size()) })
	if len(ix.segments) > smallSegments && ix.segments[smallSegments].data.Size() < smallFile {
		var taken int64
		for n := 0; len(ix.segments) > 0; n++ {
			size := ix.segments[0].data.Size()
			if n >= 2 && (size > taken || size >= smallFile) {
				break
			}
			ix.segments = ix.segments[1:]
			taken += size
		}
	}
	files, _ := os.ReadDir(ix.dir)
	for _, file := range files {
		if name := file.Name(); name != lockName && !ix.uses(name) {
			_ = ix.files[name].Close()                 // Windows removes no open file
			_ = os.Remove(filepath.Join(ix.dir, name)) // a file that stays does no harm
		}
	}
}

// build indexes entries into new segments, side by side if they are many.
func (ix *Index) build(entries []int, store bool) error {
	builders := min(runtime.GOMAXPROCS(0), maxBuilders, 1+len(entries)/minShare)
	built := make([][]*segment, builders)
	var group errgroup.Group
	for i := range builders {
		group.Go(func() error {
			share := entries[i*len(entries)/builders : (i+1)*len(entries)/builders]
			for len(share) > 0 {
				s, err := ix.buildSegment(share, store)
				if err != nil {
					return err
				}
				built[i] = append(built[i], s)
				share = share[len(s.docs):]
			}
			return nil
		})
	}
	err := group.Wait()
	ix.segments = append(ix.segments, slices.Concat(built...)...)
	return err
}

// buildSegment indexes the first of entries, until the segment is full.
func (ix *Index) buildSegment(entries []int, store bool) (*segment, error) {
	b := newBuilder()
	for _, entry := range entries {
		doc, err := ix.corpus.Document(entry)
		if err != nil {
			return nil, err
		}
		store = store && !doc.Changed
		b.add(ix.ids[entry], doc)
		if b.size >= fullSegment || len(b.byWord) >= fullVocabulary {
			break
		}
	}
	data, err := b.encode()
	if err != nil {
		return nil, err
	}
	name := rand.Text() + segmentExt
	if store {
		cache.Write(filepath.Join(ix.dir, name), data)
		if s, err := ix.openSegment(name); err == nil { // so that data need not stay in memory
			return s, nil
		}
	}
	return decodeSegment(name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}
