package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// The kinds of value that hold others.
const (
	object hujson.Kind = '{'
	array  hujson.Kind = '['
)

// maxOpenings caps the objects and lists of one file, and so how deep the parser recurses.
const maxOpenings = 100_000

// A document is a JSON file that is being edited. New values follow its layout.
type document struct {
	newline, indent string
	err             error // the first value that had the wrong kind
}

// A node is a value in a document. The zero node stands for one that is missing.
type node struct {
	*hujson.Value
	doc   *document
	name  string // in its object
	depth int
}

// editJSON applies an edit to JSON that may hold comments. It returns nothing
// if the edit leaves the file without content.
func editJSON(text []byte, edit func(top node)) ([]byte, error) {
	source := text
	if len(bytes.TrimSpace(text)) == 0 {
		source = blank(".json")
	}
	if bytes.Count(source, []byte("{"))+bytes.Count(source, []byte("[")) > maxOpenings {
		return nil, fmt.Errorf("it is over the limit of %d objects and lists", maxOpenings)
	}
	top, err := hujson.Parse(source)
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	members, ok := top.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it does not hold a JSON object")
	}
	doc := &document{newline: newline(text), indent: "  "}
	if len(members.Members) > 0 {
		before := members.Members[0].Name.BeforeExtra
		if i := bytes.LastIndexByte(before, '\n'); i >= 0 && len(bytes.TrimSpace(before[i:])) == 0 {
			doc.indent = string(before[i+1:])
		}
	}
	edit(node{Value: &top, doc: doc})
	switch edited := top.Pack(); {
	case bytes.Equal(edited, source):
		return text, doc.err
	case string(bytes.TrimSpace(edited)) == "{}":
		return nil, doc.err
	default:
		return edited, doc.err
	}
}

// readJSON returns the top of a file, or the zero node if it cannot be read.
func readJSON(text []byte) (top node) {
	_, _ = editJSON(text, func(parsed node) { top = parsed })
	return top
}

func (n node) exists() bool { return n.Value != nil }

// literal returns a string, a number, a boolean or null as it is written, or nil for any other node.
func (n node) literal() json.RawMessage {
	if !n.exists() {
		return nil
	}
	literal, _ := n.Value.Value.(hujson.Literal)
	return json.RawMessage(literal)
}

// text returns a string's value, or "" for any other node.
func (n node) text() (value string) {
	_ = json.Unmarshal(n.literal(), &value)
	return value
}

// children returns the members of an object or the elements of a list.
func (n node) children() (list []node) {
	if !n.exists() {
		return nil
	}
	switch v := n.Value.Value.(type) {
	case *hujson.Object:
		for i, member := range v.Members {
			name := member.Name.Value.(hujson.Literal).String()
			list = append(list, node{&v.Members[i].Value, n.doc, name, n.depth + 1})
		}
	case *hujson.Array:
		for i := range v.Elements {
			list = append(list, node{&v.Elements[i], n.doc, "", n.depth + 1})
		}
	}
	return list
}

// get returns a member. Of two with one name the last counts, as it does for the agents.
func (n node) get(name string) node {
	for _, child := range slices.Backward(n.children()) {
		if child.name == name {
			return child
		}
	}
	return node{}
}

// need returns a member that holds others, adding an empty one if it is missing or null.
func (n node) need(name string, kind hujson.Kind) node {
	empty := json.RawMessage("{}")
	what := "an object"
	if kind == array {
		empty = json.RawMessage("[]")
		what = "a list"
	}
	member := n.get(name)
	if member.exists() && member.Value.Value.Kind() == kind {
		return member
	}
	if member.exists() && member.Value.Value.Kind() != 'n' {
		n.doc.err = cmp.Or(n.doc.err, fmt.Errorf("%q should be %s", name, what))
	}
	n.set(name, empty)
	return n.get(name)
}

// set gives a member of an object its value.
func (n node) set(name string, value any) {
	member := n.get(name)
	if !member.exists() {
		n.add(name, value)
		return
	}
	if text, ok := value.(string); ok && text != "" && member.text() == text {
		return // It keeps the escapes that it was written with.
	}
	fresh := n.encode(value)
	old := member.Clone()
	wanted := fresh.Clone()
	old.Minimize()
	wanted.Minimize()
	if old.String() != wanted.String() {
		member.Value.Value = fresh.Value
	}
}

func (n node) encode(value any) hujson.Value {
	text, err := json.MarshalIndent(value, strings.Repeat(n.doc.indent, n.depth+1), n.doc.indent)
	parsed, parseErr := hujson.Parse(bytes.ReplaceAll(text, []byte("\n"), []byte(n.doc.newline)))
	n.doc.err = cmp.Or(n.doc.err, err, parseErr)
	return parsed
}
