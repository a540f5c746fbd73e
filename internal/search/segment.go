package search

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
	"slices"
	"unicode"

	"github.com/blevesearch/vellum"

	"poolgit/internal/cache"
)

// format labels a segment's head. Its number goes up with any change to the
// layout, to how text becomes terms, or to what a Document is made from.
const format = "poolgit index 4, Unicode " + unicode.Version

// A segment is the inverted index of some documents, in one immutable file:
//
//	postings  one record for each term, with a checksum that covers the term
//	head      one record: the documents, then an FST from term to record offset
//	offset    of the head, 8 bytes
//
// A record is a 4-byte length and that many bytes. Nothing is decoded before
// its checksum is verified, and a query reads only its own terms' records.
type segment struct {
	name  string
	data  *io.SectionReader
	docs  []docInfo
	terms *vellum.FST

	entries []int32 // for each document, the entry that it stands for, or noEntry
	live    int     // how many stand for one
}

// A docID is the digest of an entry's key and content hash.
type docID uint64

type docInfo struct {
	id     docID
	body   uint64 // see Result.BodyDigest
	length uint32 // in weighted words
}

const (
	docInfoSize  = 20
	termOverhead = 32 // bytes, generously, of a record's frame and its place in the FST
	noEntry      = -1
)

var le = binary.LittleEndian

func (b *builder) encode() ([]byte, error) {
	head := le.AppendUint32(nil, uint32(len(b.docs)))
	for _, doc := range b.docs {
		head = le.AppendUint64(head, uint64(doc.id))
		head = le.AppendUint64(head, doc.body)
		head = le.AppendUint32(head, doc.length)
	}
	headBuffer := bytes.NewBuffer(head)
	options := vellum.BuilderOpts{Encoder: 1, RegistryTableSize: min(len(b.byTerm)+1, 1024), RegistryMRUSize: 2}
	dictionary, err := vellum.New(headBuffer, &options)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, list := range b.byTerm {
		size += len(list.entries) + len(list.positions) + termOverhead
	}
	out := make([]byte, 0, len(head)+size)
	var record []byte
	for _, term := range slices.Sorted(maps.Keys(b.byTerm)) {
		if err := dictionary.Insert([]byte(term), uint64(len(out))); err != nil {
			return nil, err
		}
		list := b.byTerm[term]
		record = binary.AppendUvarint(record[:0], uint64(len(list.entries)))
		record = append(append(record, list.entries...), list.positions...)
		out = appendRecord(out, term, record)
	}
	if err := dictionary.Close(); err != nil {
		return nil, err
	}
	return le.AppendUint64(appendRecord(out, format, headBuffer.Bytes()), uint64(len(out))), nil
}

func appendRecord(out []byte, label string, record []byte) []byte {
	record = cache.AppendChecksum(label, record)
	return append(le.AppendUint32(out, uint32(len(record))), record...)
}

func decodeSegment(name string, data *io.SectionReader) (*segment, error) {
	s := &segment{name: name, data: data}
	offset, err := s.read(data.Size()-8, 8)
	if err != nil {
		return nil, err
	}
	head, err := s.record(format, le.Uint64(offset))
	if err != nil {
		return nil, err
	}
	s.docs = make([]docInfo, le.Uint32(head))
	head = head[4:]
	for i := range s.docs {
		s.docs[i] = docInfo{id: docID(le.Uint64(head)), body: le.Uint64(head[8:]), length: le.Uint32(head[16:])}
		head = head[docInfoSize:]
	}
	s.terms, err = vellum.Load(head)
	return s, err
}

func (s *segment) record(label string, offset uint64) ([]byte, error) {
	size, err := s.read(int64(offset), 4)
	if err != nil {
		return nil, err
	}
	record, err := s.read(int64(offset)+4, int64(le.Uint32(size)))
	if err != nil {
		return nil, err
	}
	return cache.Verify(label, record)
}

func (s *segment) read(offset, size int64) ([]byte, error) {
	if offset < 0 || size > s.data.Size()-offset {
		return nil, cache.ErrDamaged
	}
	buffer := make([]byte, size)
	_, err := s.data.ReadAt(buffer, offset)
	return buffer, err
}

// postings calls yield for each live document that holds term.
func (s *segment) postings(term string, yield func(posting)) error {
	offset, found, err := s.terms.Get([]byte(term))
	if err != nil || !found {
		return err
	}
	record, err := s.record(term, offset)
	if err != nil {
		return err
	}
	size := takeUvarint(&record)
	entries, positions := record[:size], record[size:]
	for doc := uint64(0); len(entries) > 0; {
		doc += takeUvarint(&entries)
		weight := takeUvarint(&entries)
		size := takeUvarint(&entries)
		if entry := s.entries[doc]; entry != noEntry {
			yield(posting{
				entry:      entry,
				weight:     uint32(weight >> prominenceBits),
				prominence: prominence(weight) & maxProminence,
				gaps:       positions[:size],
			})
		}
		positions = positions[size:]
	}
	return nil
}

// A posting is the occurrences of one term in one entry.
type posting struct {
	entry      int32
	weight     uint32
	prominence prominence
	gaps       []byte
}

func (p posting) positions() []int {
	positions := make([]int, 0, len(p.gaps))
	for pos := 0; len(p.gaps) > 0; {
		pos += int(takeUvarint(&p.gaps))
		positions = append(positions, pos)
	}
	return positions
}

func takeUvarint(data *[]byte) uint64 {
	n, size := binary.Uvarint(*data)
	*data = (*data)[size:]
	return n
}
