package guess

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/cache"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/standing"
)

// A profile is what is kept of a text, so that it is read only once. Its statements lie in columns,
// which load quickly from the cache.
type profile struct {
	ID           git.ID
	Prose        bool
	Conversation bool
	Text         Digest

	Sentences []int // of each statement, its place among Sentences
	Traits    []uint32
	Lengths   []byte
	Words     []byte // four to a word
}

func newProfile(reader *likeness.Reader, it *standing.Item, data []byte) profile {
	doc := item.Parse(it.Path, data)
	p := profile{ID: it.ID, Prose: isProse(it.Path), Conversation: isConversation(doc), Text: DigestOf(doc)}
	p.take(reader, Sentences(doc))
	return p
}

// take fills in the statements of a text.
func (p *profile) take(reader *likeness.Reader, sentences []string) {
	var statements []likeness.Statement
	statements, p.Sentences = reader.Statements(sentences)
	for _, s := range statements {
		p.Traits = append(p.Traits, uint32(s.Traits))
		p.Lengths = append(p.Lengths, byte(len(s.Words)))
		for _, w := range s.Words {
			p.Words = binary.LittleEndian.AppendUint32(p.Words, uint32(w))
		}
	}
}

// statements appends the profile's statements to a list.
func (p *profile) statements(list []likeness.Statement) []likeness.Statement {
	words := make([]likeness.Word, len(p.Words)/4)
	for i := range words {
		words[i] = likeness.Word(binary.LittleEndian.Uint32(p.Words[4*i:]))
	}
	for i, length := range p.Lengths {
		list = append(list, likeness.Statement{Words: words[:length], Traits: likeness.Traits(p.Traits[i])})
		words = words[length:]
	}
	return list
}

// profilesOf returns the profile of each of the pool's items.
func profilesOf(pool *standing.Pool) (map[*standing.Item]*profile, error) {
	stored := cache.Entry[[]profile]{GitDir: pool.Repo.GitDir, Name: "statements"}
	known := map[git.ID]*profile{}
	if old := stored.Load(); old != nil {
		for i := range *old {
			known[(*old)[i].ID] = &(*old)[i]
		}
	}
	list := make([]profile, len(pool.Items))
	profiles := make(map[*standing.Item]*profile, len(list))
	var unread []*standing.Item
	for i, it := range pool.Items {
		profiles[it] = &list[i]
		if p := known[it.ID]; p != nil && p.Prose == isProse(it.Path) {
			list[i] = *p
		} else {
			unread = append(unread, it)
		}
	}
	if err := read(pool, unread, profiles); err != nil {
		return nil, err
	}
	if unread != nil {
		stored.Store(&list)
	}
	return profiles, nil
}

// read fills in the profiles of some items. One goroutine reads the texts, and the others take them apart.
func read(pool *standing.Pool, items []*standing.Item, profiles map[*standing.Item]*profile) error {
	type text struct {
		item *standing.Item
		data []byte
	}
	texts := make(chan text, 64)
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() error {
			var reader likeness.Reader
			for t := range texts {
				*profiles[t.item] = newProfile(&reader, t.item, t.data)
			}
			return nil
		})
	}
	workers.Go(func() error {
		defer close(texts)
		return pool.Texts(items, func(i int, data []byte) { texts <- text{items[i], append([]byte(nil), data...)} })
	})
	return workers.Wait()
}
