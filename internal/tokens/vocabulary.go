package tokens

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/tiktoken-go/tokenizer/codec"

	"poolgit/internal/cache"
)

const (
	tableName  = "o200k_base.1" // the number is the layout's
	tokenCount = 199_998
	rankBits   = 18
	slotCount  = 1 << rankBits
	rankMask   = slotCount - 1
	slotSize   = 8
)

// A vocabulary is an open-addressed hash table of 64-bit slots. A token's slot
// holds the upper 46 bits of its hash and its rank plus one; zero is empty.
// Two strings are taken for each other about once in 10^13 look-ups.
type vocabulary []byte

var tokenizer = sync.OnceValue(codec.NewO200kBase)

func loadVocabulary(dir string) vocabulary {
	path := filepath.Join(dir, tableName)
	data, _ := os.ReadFile(path) // what cannot be read fails its checksum
	table, err := cache.Verify(tableName, data)
	if err != nil {
		table = deriveVocabulary()
		cache.Write(path, cache.AppendChecksum(tableName, table))
	}
	return table
}

func deriveVocabulary() vocabulary {
	v := make(vocabulary, slotCount*slotSize, slotCount*slotSize+cache.ChecksumSize)
	for rank := range uint(tokenCount) {
		token, _ := tokenizer().Decode([]uint{rank}) // every rank below tokenCount is a token
		hash := xxhash.Sum64String(token)
		at, _ := v.find(hash)
		binary.LittleEndian.PutUint64(v[at:], hash&^rankMask|uint64(rank+1))
	}
	return v
}

// find returns the offset and content of the slot that holds hash, or of the
// empty one where it belongs.
func (v vocabulary) find(hash uint64) (at, slot uint64) {
	for i := hash; ; i++ {
		at = i & rankMask * slotSize
		slot = binary.LittleEndian.Uint64(v[at:])
		if slot == 0 || (slot^hash)&^rankMask == 0 {
			return at, slot
		}
	}
}

func (v vocabulary) rank(token string) int32 {
	_, slot := v.find(xxhash.Sum64String(token))
	if slot == 0 {
		return noRank
	}
	return int32(slot&rankMask) - 1
}

// countSlowly asks the tokenizer. No token is shorter than a byte, so the
// length is a safe answer should it fail.
func countSlowly(text string) int {
	n, err := tokenizer().Count(text)
	if err != nil {
		return len(text)
	}
	return n
}
