package fields

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// Mapping returns a field's value as a mapping, or nil.
func (r *Reader) Mapping(f Field) *yaml.Node {
	if f.Value.Kind == yaml.MappingNode {
		return f.Value
	}
	if !null(f.Value) {
		r.Fail(f, "expected indented `key: value` lines below it")
	}
	return nil
}

// Text returns a field's single value.
func (r *Reader) Text(f Field) string {
	if f.Value.Kind != yaml.ScalarNode {
		r.Fail(f, "expected one value; put it in quotes if it holds brackets or a colon")
		return ""
	}
	return r.scalar(f, f.Value)
}

// List returns a field's values, without the empty ones. An entry that lacks its quotes,
// such as "Note: on staging", is a problem, but it is kept as the text that it was meant to be.
func (r *Reader) List(f Field) []string {
	nodes := []*yaml.Node{f.Value}
	if f.Value.Kind == yaml.SequenceNode {
		nodes = f.Value.Content
	}
	var values []string
	unquoted := false
	for _, node := range nodes {
		node = follow(node)
		if node.Kind != yaml.ScalarNode {
			values = append(values, written(node))
			unquoted = true
		} else if value := r.scalar(f, node); value != "" {
			values = append(values, value)
		}
	}
	if unquoted {
		r.Fail(f, "expected a list of texts; put an entry in quotes if it holds brackets or a colon")
	}
	return values
}

// written returns a list or a mapping as one line of text.
func written(node *yaml.Node) string {
	var parts []string
	for i, child := range node.Content {
		if part := written(follow(child)); node.Kind == yaml.MappingNode && i%2 == 1 {
			parts[len(parts)-1] += ": " + part
		} else {
			parts = append(parts, part)
		}
	}
	if node.Kind == yaml.SequenceNode {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return node.Value + strings.Join(parts, ", ")
}

func (r *Reader) scalar(f Field, node *yaml.Node) string {
	switch {
	case node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!"):
		r.Fail(f, "YAML takes a leading ! for a tag; put the value in quotes: %q", strings.TrimRight(node.Tag, ","))
		return ""
	case null(node):
		return ""
	}
	return strings.TrimSpace(node.Value)
}
