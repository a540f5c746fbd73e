package item

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"poolgit/internal/plain"
)

// An Editor changes single keys of a Markdown file's frontmatter. Comments, key
// order, line ends, the encoding and the body's bytes stay as they are. After an
// error the methods do nothing, and Bytes returns that error.
type Editor struct {
	doc     *Doc
	encode  func([]byte) ([]byte, error)
	newline string
	err     error
}

// Edit starts editing a file, which may be empty.
func Edit(name string, data []byte) *Editor {
	e := &Editor{newline: "\n"}
	switch text, marked := bytes.CutPrefix(data, []byte("\ufeff")); {
	case marked:
		data = text
		e.encode = func(text []byte) ([]byte, error) { return append([]byte("\ufeff"), text...), nil }
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		e.encode = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		e.encode = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes
	}
	e.load(name, data)
	if line, _, _ := bytes.Cut(e.doc.Text, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		e.newline = "\r\n"
	}
	return e
}

func (e *Editor) load(name string, data []byte) {
	e.doc = Parse(name, data)
	switch {
	case !Markdown(name) || e.doc.Binary:
		e.err = fmt.Errorf("%s is not Markdown, so it cannot hold frontmatter", plain.Line(name))
	case e.doc.Broken():
		e.err = fmt.Errorf("%s: the frontmatter does not parse: %w", plain.Line(name), e.doc.Problems[0])
	}
}

// Doc returns the file as it now stands.
func (e *Editor) Doc() *Doc { return e.doc }

// Bytes returns the edited file.
func (e *Editor) Bytes() ([]byte, error) {
	if e.err != nil || e.encode == nil {
		return e.doc.Text, e.err
	}
	return e.encode(e.doc.Text)
}

// SetText sets a key to one value. An empty value removes the key.
func (e *Editor) SetText(key, value string) {
	if value == "" {
		e.set(key, nil)
		return
	}
	node := scalar(value)
	if (&yaml.Node{Kind: yaml.ScalarNode, Value: value}).ShortTag() == "!!timestamp" {
		node.Tag = "!!timestamp" // so that dates need no quotes
	}
	e.set(key, node)
}

// SetList sets a key to a list. An empty list removes the key.
func (e *Editor) SetList(key string, values []string) {
	if len(values) == 0 {
		e.set(key, nil)
		return
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	if len(strings.Join(values, ", ")) > 90 {
		list.Style = 0
	}
	var old []*yaml.Node
	if i := e.find(key); i >= 0 && e.doc.top.Content[i+1].Kind == yaml.SequenceNode {
		list.Style = e.doc.top.Content[i+1].Style
		old = e.doc.top.Content[i+1].Content
	}
	kept := map[string]*yaml.Node{}
	for _, node := range old {
		kept[node.Value] = node
	}
	for i, value := range values {
		node := kept[value]
		if node == nil || node.Kind != yaml.ScalarNode {
			node = scalar(value)
			if i < len(old) && !slices.Contains(values, old[i].Value) { // a repointed entry keeps its comments
				node.HeadComment = old[i].HeadComment
				node.LineComment = old[i].LineComment
			}
		}
		list.Content = append(list.Content, node)
	}
	e.set(key, list)
}

// SetScope sets the scope.
func (e *Editor) SetScope(s Scope) {
	if s.Always || !s.Declared() {
		e.SetText(KeyScope, s.String())
		return
	}
	node := new(yaml.Node)
	e.err = cmp.Or(e.err, node.Encode(s))
	e.set(KeyScope, node)
}

// SetBody replaces what follows the frontmatter.
func (e *Editor) SetBody(body []byte) {
	if e.err != nil {
		return
	}
	head := e.doc.Text[:e.doc.block.body]
	if len(head) > 0 && !bytes.HasSuffix(head, []byte("\n")) {
		head = slices.Concat(head, []byte(e.newline))
	}
	e.load(e.doc.Path, slices.Concat(head, body))
}
