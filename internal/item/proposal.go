package item

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// KeyProposes is the key with which a free item asks to be promoted.
const KeyProposes = "proposes"

// A Proposal is what a free item asks for. Its sources, conditions and scope stand in their usual keys.
type Proposal struct {
	To      string `json:"to"             yaml:"to"`             // canonical or push
	Into    string `json:"into,omitempty" yaml:"into,omitempty"` // the path that it would have, or revise
	Grounds string `json:"grounds"        yaml:"grounds"`
	// Revises is the Revision that stood at Into when the proposal was made. One written by hand may lack it.
	Revises string `json:"-" yaml:"revises,omitempty"`
}

// NoRevision is what a proposal for a new path revises.
const NoRevision = "nothing"

// Revision returns a short digest of an item's words.
func Revision(doc *Doc) string {
	sum := sha256.Sum256(plain.BodyKey(doc.Body))
	return hex.EncodeToString(sum[:6])
}

// Overtaken reports whether the item that stands at Into has been written or changed since the proposal was made.
func (p *Proposal) Overtaken(target *Doc) bool {
	return p.Revises != "" && p.Revises != Revision(target)
}

// Shelf returns where the item asks to go.
func (p *Proposal) Shelf() tiers.Shelf { return tiers.ShelfNamed(p.To) }

// readProposal returns nil for a value that asks for no gated tier, since a file may use the key for something else.
func readProposal(f fields.Field) *Proposal {
	var r fields.Reader
	p := new(Proposal)
	for _, part := range r.Fields(r.Mapping(f), nil) {
		switch part.Name {
		case "to":
			p.To = r.Text(part)
		case "into":
			p.Into = r.Text(part)
		case "grounds":
			p.Grounds = r.Text(part)
		case "revises":
			p.Revises = r.Text(part)
		}
	}
	if !p.Shelf().Gated() {
		return nil
	}
	return p
}

// SetProposal sets what the item asks for. Nil removes the key.
func (e *Editor) SetProposal(p *Proposal) {
	if p == nil {
		e.set(KeyProposes, nil)
		return
	}
	node := new(yaml.Node)
	e.err = cmp.Or(e.err, node.Encode(p))
	e.set(KeyProposes, node)
}
