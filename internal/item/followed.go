package item

import (
	"cmp"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
)

// KeyFollowed marks a copy of another pool's item.
const KeyFollowed = "followed"

// Followed says of a copy where it came from. It excuses the item from no rule of the gate.
type Followed struct {
	Pool     string   `yaml:"pool"` // its name under follows in the policy
	URL      string   `yaml:"url"`
	Path     string   `yaml:"path"`            // at the origin
	Commit   string   `yaml:"commit"`          // of the origin, when these words were copied
	Via      []string `yaml:"via,omitempty"`   // the pools from which the origin had copied it in turn
	Until    Date     `yaml:"until,omitempty"` // the last day of the first of its sources to expire
	Original string   `yaml:"original"`        // a digest of the item at the origin
	Copy     string   `yaml:"copy"`            // a digest of this file as it was written, to show edits
}

// readFollowed returns nil for a value of any other shape, since stored files may use the key for something else.
func readFollowed(f fields.Field) *Followed {
	mark := new(Followed)
	if f.Value.Kind != yaml.MappingNode || f.Value.Decode(mark) != nil || mark.Pool == "" || mark.Path == "" {
		return nil
	}
	return mark
}

// SetFollowed sets the mark of a copy. Nil removes it.
func (e *Editor) SetFollowed(mark *Followed) {
	if mark == nil {
		e.set(KeyFollowed, nil)
		return
	}
	node := new(yaml.Node)
	e.err = cmp.Or(e.err, node.Encode(mark))
	e.set(KeyFollowed, node)
}
