package item

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"poolgit/internal/fields"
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
		data, e.encode = text, func(text []byte) ([]byte, error) { return append([]byte("\ufeff"), text...), nil }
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
	switch e.doc = Parse(name, data); {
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
		list.Style, old = e.doc.top.Content[i+1].Style, e.doc.top.Content[i+1].Content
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
				node.HeadComment, node.LineComment = old[i].HeadComment, old[i].LineComment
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

func scalar(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(value, "\uFFFD")}
}

// find returns the index of a key among the top mapping's nodes, or -1.
func (e *Editor) find(key string) int {
	for i := 0; e.doc.top != nil && i < len(e.doc.top.Content); i += 2 {
		if fields.Name(e.doc.top.Content[i].Value) == key {
			return i
		}
	}
	return -1
}

// set rewrites the lines of one key, and no others.
func (e *Editor) set(key string, value *yaml.Node) {
	at := e.find(key)
	if e.err != nil || at < 0 && value == nil {
		return
	}
	d := e.doc
	if d.block.body == 0 {
		fence := "---" + e.newline
		e.load(d.Path, slices.Concat([]byte(fence+e.render([]*yaml.Node{scalar(key), value}, 0)+fence), d.Text))
		return
	}
	lines := fields.Lines(string(d.Text[d.block.start:d.block.end]))
	from, to, indent := len(lines), len(lines), 0
	pair := []*yaml.Node{scalar(key), value}
	if d.top != nil {
		indent = d.top.Column - 1
	}
	if at >= 0 {
		from, to = span(lines, d.top.Content, at)
		pair = replacement(d.top.Content[at], d.top.Content[at+1], value)
	}
	if d.top != nil && d.top.Style&yaml.FlowStyle != 0 { // {a: b} has no lines of its own for a key
		all := d.top.Content
		if at < 0 {
			at, all = len(all), append(all, nil, nil)
		}
		from, to, indent, pair = d.top.Line-1, len(lines), 0, slices.Replace(all, at, at+2, pair...)
	}
	source := strings.Join(lines[:from], "") + e.render(pair, indent) + strings.Join(lines[to:], "")
	if e.err == nil {
		e.load(d.Path, slices.Concat(d.Text[:d.block.start], []byte(source), d.Text[d.block.end:]))
	}
}

// span returns the lines of the key at index at, less the comments that follow it.
func span(lines []string, nodes []*yaml.Node, at int) (from, to int) {
	from, to = min(nodes[at].Line, len(lines))-1, len(lines)
	if at+2 < len(nodes) {
		to = max(from+1, min(to, nodes[at+2].Line-1))
	}
	literal := nodes[at+1].Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	for ; to > from+1; to-- {
		last := strings.TrimSpace(lines[to-1])
		if last != "" && (last[0] != '#' || literal && lines[to-1][0] != '#') {
			break
		}
	}
	return from, to
}

// replacement returns a key with its new value, which inherits the old one's comment and anchor.
func replacement(key, old, value *yaml.Node) []*yaml.Node {
	if value == nil {
		return nil
	}
	key.HeadComment, key.FootComment, value.Anchor = "", "", old.Anchor
	if value.Kind == yaml.ScalarNode || value.Style&yaml.FlowStyle != 0 {
		key.LineComment, value.LineComment = "", cmp.Or(old.LineComment, key.LineComment)
	} else {
		key.LineComment = cmp.Or(key.LineComment, old.LineComment)
	}
	if last := len(value.Content) - 1; last >= 0 {
		value.Content[last].FootComment = "" // it lies outside the span
	}
	return []*yaml.Node{key, value}
}

func (e *Editor) render(pairs []*yaml.Node, indent int) string {
	if len(pairs) == 0 {
		return ""
	}
	var encoded, out strings.Builder
	encoder := yaml.NewEncoder(&encoded)
	encoder.SetIndent(2)
	e.err = cmp.Or(e.err, encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: pairs}), encoder.Close())
	for line := range strings.Lines(encoded.String()) {
		out.WriteString(strings.Repeat(" ", indent) + strings.TrimSuffix(line, "\n") + e.newline)
	}
	return out.String()
}
