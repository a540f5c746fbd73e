package item

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
)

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
		block := fence + e.newline + e.render([]*yaml.Node{scalar(key), value}, 0) + fence + e.newline
		e.load(d.Path, slices.Concat([]byte(block), d.Text))
		return
	}
	lines := fields.Lines(string(d.Text[d.block.start:d.block.end]))
	from, to := len(lines), len(lines)
	indent := 0
	pair := []*yaml.Node{scalar(key), value}
	if d.top != nil {
		indent = d.top.Column - 1
	}
	if at >= 0 {
		from, to = span(lines, d.top.Content, at)
		pair = replacement(d.top.Content[at], d.top.Content[at+1], value)
	}
	if d.top != nil && d.top.Style&yaml.FlowStyle != 0 {
		// In {a: b} a key has no lines of its own, so the whole mapping is written again.
		all := d.top.Content
		if at < 0 {
			at = len(all)
			all = append(all, nil, nil)
		}
		from, to = d.top.Line-1, len(lines)
		indent = 0
		pair = slices.Replace(all, at, at+2, pair...)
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
	key.HeadComment = ""
	key.FootComment = ""
	value.Anchor = old.Anchor
	if value.Kind == yaml.ScalarNode || value.Style&yaml.FlowStyle != 0 {
		value.LineComment = cmp.Or(old.LineComment, key.LineComment)
		key.LineComment = ""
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
