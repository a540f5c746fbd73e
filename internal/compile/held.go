package compile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// Held is what one conversation has been given. The zero value is a conversation that has just begun.
// It is stored as JSON between events, and holds digests in place of any item's words.
type Held struct {
	Begun   bool              `json:"begun,omitempty"`  // an event has come since the start or the last compaction
	Legend  bool              `json:"legend,omitempty"` // the meaning of the marks has been given
	Items   map[string]*Given `json:"items,omitempty"`  // by keyOf
	Remarks []digest          `json:"remarks,omitempty"`
	Paths   []string          `json:"paths,omitempty"` // those that have brought a rule into scope
	Lull    *Lull             `json:"lull,omitempty"`  // nil while anything waits for room
}

// Given is what a conversation knows of one item.
type Given struct {
	ID       git.ID            `json:"id"`                 // the version that it knows of
	Reliance standing.Reliance `json:"reliance,omitempty"` // on the last label that it holds

	Body     digest   `json:"body,omitempty"`
	Whole    bool     `json:"whole,omitempty"`    // it holds all of that body
	Sent     int      `json:"sent,omitempty"`     // how many bytes it holds of a rule that comes in parts
	Passages []digest `json:"passages,omitempty"` // those that it holds as excerpts

	// These are set for an item that was ever given as one to rely on.
	Trunk     git.ID `json:"trunk,omitempty"`     // a commit that has the item at this path
	Withdrawn bool   `json:"withdrawn,omitempty"` // it has been told to stop relying on it
	KnownAs   string `json:"known_as,omitempty"`  // the path under which it was given, if it has moved since
}

// A digest stands for a text.
type digest uint64

func digestOf(text string) digest { return digest(xxhash.Sum64(plain.BodyKey([]byte(text)))) }

// Compacted forgets all texts, which went with the turns that were summarised.
func (h *Held) Compacted() {
	h.Forget(slices.Collect(maps.Keys(h.Items)))
	h.Paths = nil
}

// Forget makes the items with these keys, and all that is said at a start, due again. What was given
// as reliable is still watched for corrections, because a summary or a reply may repeat it.
func (h *Held) Forget(keys []string) {
	for _, key := range keys {
		if g := h.Items[key]; g != nil && g.vouched() {
			h.Items[key] = &Given{ID: g.ID, Trunk: g.Trunk, Withdrawn: g.Withdrawn, KnownAs: g.KnownAs}
		} else {
			delete(h.Items, key)
		}
	}
	*h = Held{Items: h.Items, Paths: h.Paths}
}

const (
	pendingKey = "pending:"
	captureKey = "capture:"
)

// keyOf tells an item's pending version from the one on the trunk. A capture's key is a digest,
// because its name is made from its words, which must be gone once it is forgotten.
func keyOf(it *standing.Item) string {
	if it.Reason == standing.Pending {
		return pendingKey + it.Path
	}
	if it.Captured() {
		return captureKey + strconv.FormatUint(xxhash.Sum64String(it.Path), 16)
	}
	return it.Path
}

// of returns what is known of an item, which may be nothing.
func (h *Held) of(it *standing.Item) Given {
	if g := h.Items[keyOf(it)]; g != nil {
		return *g
	}
	return Given{}
}

// holderOf returns the path under which the conversation was given all of an item's body, or nothing.
// That is another path than the item's if the text has moved, or if a twin has it.
func (h *Held) holderOf(it *standing.Item, body string) string {
	if h.of(it).holdsWhole(body) {
		return it.Path
	}
	wanted := digestOf(body)
	var holders []string
	for key, g := range h.Items {
		switch {
		case !g.Whole || g.Body != wanted:
		case strings.HasPrefix(key, captureKey):
			holders = append(holders, "a capture")
		default:
			holders = append(holders, cmp.Or(g.KnownAs, strings.TrimPrefix(key, pendingKey)))
		}
	}
	slices.Sort(holders)
	return cmp.Or(holders...)
}

// Heard reports whether the conversation has been told a sentence.
func (h *Held) Heard(remark string) bool { return slices.Contains(h.Remarks, digestOf(remark)) }

func (g Given) vouched() bool { return g.Trunk != "" }

func (g Given) quoted() bool { return g.Whole || g.Sent > 0 || len(g.Passages) > 0 }

func (g Given) holdsWhole(body string) bool { return g.Whole && g.Body == digestOf(body) }
