package search

import (
	"encoding/binary"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// A Document is the text of one entry. Words outside the body weigh more.
type Document struct {
	Title       string
	Aliases     []string // other titles
	Name        string   // the telling part of its path
	Tags        []string // and keywords
	Description string   // weighed like a heading
	Notes       []string // other text that describes it, weighed like the body
	Body        string
	Markdown    bool // whether the body has headings
	// Changed says that this is no longer the content that the entry's hash
	// stands for. It is searched, but not kept.
	Changed bool
}

// A field is a kind of text in a document.
type field struct {
	weight uint32     // what one occurrence of a word counts for
	place  prominence // zero for plain text
}

// The fields. A heading counts in the body too.
var (
	bodyField    = field{weight: 1}
	headingField = field{2, inHeading}
	nameField    = field{3, inTitle}
	titleField   = field{4, inTitle}
)

// A prominence says where a term stands out in an entry. Its lowest bit is set for the title, the name
// and the tags, and the bits above that count its occurrences in headings.
type prominence uint8

const (
	inTitle       prominence = 1
	inHeading     prominence = 2
	maxProminence prominence = 15
)

// with returns the prominence after one more occurrence.
func (p prominence) with(place prominence) prominence {
	if place == inHeading && p+inHeading <= maxProminence {
		return p + inHeading
	}
	return p | place&inTitle
}

// opening is the number of words in which a text, titled or not, tends to say
// what it is about. Each of them counts for openingWeight at least.
const (
	opening       = 16
	openingWeight = 2
)

// A builder gathers documents into one segment.
type builder struct {
	docs    []docInfo
	size    int // bytes of text taken in
	byWord  map[string]*termList
	byTerm  map[string]*termList
	touched []*termList // the lists that the current document is in
}

// A termList is the postings of one term, as they are being encoded.
type termList struct {
	entries   []byte // for each document: the gap from the last, weight and prominence, bytes of positions
	positions []byte // for each document: the gaps between the term's positions
	lastDoc   uint32

	// These are about the current document.
	weight     uint32
	prominence prominence
	lastPos    uint32
	firstByte  uint32 // of its positions
}

func newBuilder() *builder {
	return &builder{byWord: map[string]*termList{}, byTerm: map[string]*termList{}}
}

func (b *builder) add(id docID, doc Document) {
	var current field
	var length uint32
	s := scanner{emit: func(w word) {
		in := current
		if w.pos < opening {
			in.weight = max(in.weight, openingWeight)
		}
		b.occur(b.listOf(w.text), uint32(w.pos), in)
		length += in.weight
	}}
	scan := func(f field, texts ...string) {
		current = f
		for _, text := range texts {
			s.scan(normalise(text))
			s.pos += nearWindow // no phrase runs from one field into the next
		}
	}
	scan(bodyField, doc.Body)
	scan(bodyField, doc.Notes...)
	scan(titleField, doc.Title)
	scan(titleField, doc.Aliases...)
	scan(nameField, doc.Name)
	scan(titleField, doc.Tags...)
	scan(headingField, doc.Description)
	if doc.Markdown {
		for h := range headings(doc.Body) {
			scan(headingField, h.text)
		}
	}

	for _, list := range b.touched {
		list.finishDocument(uint32(len(b.docs)))
	}
	b.touched = b.touched[:0]
	b.docs = append(b.docs, docInfo{id, bodyDigest(doc.Body), length})
	b.size += len(doc.Body)
}

// prominenceBits is how many bits of a stored weight hold the prominence.
const prominenceBits = 4

func (list *termList) finishDocument(number uint32) {
	list.entries = binary.AppendUvarint(list.entries, uint64(number-list.lastDoc))
	list.entries = binary.AppendUvarint(list.entries, uint64(list.weight)<<prominenceBits|uint64(list.prominence))
	list.entries = binary.AppendUvarint(list.entries, uint64(len(list.positions))-uint64(list.firstByte))
	list.lastDoc = number
	list.weight = 0
	list.prominence = 0
}

func bodyDigest(body string) uint64 {
	body = strings.TrimSpace(body)
	if body == "" {
		return 0
	}
	return xxhash.Sum64String(strings.ReplaceAll(body, "\r\n", "\n"))
}

func (b *builder) listOf(text string) *termList {
	list := b.byWord[text]
	if list == nil {
		text = strings.Clone(text) // or the key would keep the whole document alive
		term := termOf(text)
		list = b.byTerm[term]
		if list == nil {
			list = new(termList)
			b.byTerm[term] = list
		}
		b.byWord[text] = list
	}
	return list
}

func (b *builder) occur(list *termList, pos uint32, in field) {
	if list.weight == 0 {
		list.lastPos = 0
		list.firstByte = uint32(len(list.positions))
		b.touched = append(b.touched, list)
	}
	list.positions = binary.AppendUvarint(list.positions, uint64(pos-list.lastPos))
	list.lastPos = pos
	list.weight += in.weight
	list.prominence = list.prominence.with(in.place)
}
