package search

import (
	"encoding/binary"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// A Document is the text of one entry. Words outside the body weigh more.
type Document struct {
	Title    string
	Name     string // the telling part of its path
	Tags     []string
	Notes    []string // other text that describes it, weighed like the body
	Body     string
	Markdown bool // whether the body has headings
	// Changed says that this is no longer the content that the entry's hash
	// stands for. It is searched, but not kept.
	Changed bool
}

// What one occurrence of a word counts for. A heading counts in the body too.
const (
	bodyWeight    = 1
	openingWeight = 2
	headingWeight = 2
	nameWeight    = 3
	titleWeight   = 4
	tagWeight     = 4
)

// opening is the number of words in which a text, titled or not, tends to say
// what it is about.
const opening = 16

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
	entries   []byte // for each document: the gap from the last, weight, bytes of positions
	positions []byte // for each document: the gaps between the term's positions
	lastDoc   uint32

	weight, lastPos, firstByte uint32 // in the current document
}

func newBuilder() *builder {
	return &builder{byWord: map[string]*termList{}, byTerm: map[string]*termList{}}
}

func (b *builder) add(id docID, doc Document) {
	var weight, length uint32
	s := scanner{emit: func(w word) {
		weight := weight
		if w.pos < opening {
			weight = max(weight, openingWeight)
		}
		b.occur(b.listOf(w.text), uint32(w.pos), weight)
		length += weight
	}}
	field := func(fieldWeight uint32, texts ...string) {
		weight = fieldWeight
		for _, text := range texts {
			s.scan(normalise(text))
			s.pos += nearWindow // no phrase runs from one field into the next
		}
	}
	field(bodyWeight, doc.Body)
	field(bodyWeight, doc.Notes...)
	field(titleWeight, doc.Title)
	field(nameWeight, doc.Name)
	field(tagWeight, doc.Tags...)
	if doc.Markdown {
		for h := range headings(doc.Body) {
			field(headingWeight, h.text)
		}
	}

	number := uint32(len(b.docs))
	for _, list := range b.touched {
		for _, n := range [...]uint32{number - list.lastDoc, list.weight, uint32(len(list.positions)) - list.firstByte} {
			list.entries = binary.AppendUvarint(list.entries, uint64(n))
		}
		list.lastDoc, list.weight = number, 0
	}
	b.touched = b.touched[:0]
	b.docs = append(b.docs, docInfo{id, bodyDigest(doc.Body), length})
	b.size += len(doc.Body)
}

func bodyDigest(body string) uint64 {
	if body = strings.TrimSpace(body); body == "" {
		return 0
	}
	return xxhash.Sum64String(strings.ReplaceAll(body, "\r\n", "\n"))
}

func (b *builder) listOf(text string) *termList {
	list := b.byWord[text]
	if list == nil {
		text = strings.Clone(text) // or the key would keep the whole document alive
		term := termOf(text)
		if list = b.byTerm[term]; list == nil {
			list = new(termList)
			b.byTerm[term] = list
		}
		b.byWord[text] = list
	}
	return list
}

func (b *builder) occur(list *termList, pos, weight uint32) {
	if list.weight == 0 {
		list.lastPos, list.firstByte = 0, uint32(len(list.positions))
		b.touched = append(b.touched, list)
	}
	list.positions = binary.AppendUvarint(list.positions, uint64(pos-list.lastPos))
	list.lastPos = pos
	list.weight += weight
}
