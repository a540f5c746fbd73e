// Package fields reads YAML mappings as people type them. Keys match in any
// letter case and with hyphens, one value may stand for a list, scalars stay
// the text that was written, and every error has a line and a fix.
// An alias counts towards the limits as the value that it stands for.
package fields

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/plain"
)

// Limits on a policy file or a frontmatter block.
const (
	MaxBytes = 1 << 20
	MaxDepth = 64
)

var tooDeep = fmt.Sprintf("values are nested over the limit of %d levels; flatten them", MaxDepth)

// A Problem is a mistake on one line. Its message includes the fix.
type Problem struct {
	Line    int
	Key     string // empty where the YAML does not parse at all
	Message string
}

func (p Problem) Error() string { return fmt.Sprintf("line %d: %s", p.Line, p.Message) }

// A Field is one key of a mapping and its value.
type Field struct {
	Name       string // in lower case, with underscores
	Key, Value *yaml.Node
}

// A Reader reads one YAML document and gathers its problems.
type Reader struct {
	Offset   int // lines of the file that come before the YAML
	Problems []Problem

	text []byte // what Parse was given
}

// Parse returns the document's top mapping, or nil if it is empty or a problem.
func (r *Reader) Parse(text []byte) *yaml.Node {
	if len(text) > MaxBytes {
		return r.broken(1, "the YAML is over the limit of 1 MiB; shorten it")
	}
	r.text = text
	var doc, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&doc)
	if err == nil {
		err = decoder.Decode(&second)
		if err == nil && !null(second.Content[0]) {
			return r.broken(second.Line, "a second YAML document begins here; remove the --- line")
		}
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return r.broken(explain(text, err))
	case len(doc.Content) == 0 || null(doc.Content[0]):
		return nil
	}
	top := doc.Content[0]
	if top.Kind != yaml.MappingNode {
		return r.broken(top.Line, "expected lines of the form `key: value`, with a plain space after the colon")
	}
	room := 2 * MaxBytes // escapes and empty values take more room than their text
	over := excess(top, MaxDepth, &room)
	switch {
	case room < 0:
		return r.broken(over.Line, "with its aliases written out, the YAML is over the limit of 1 MiB; "+
			"use fewer aliases")
	case over != nil:
		return r.broken(over.Line, tooDeep)
	}
	return top
}

func (r *Reader) broken(line int, message string) *yaml.Node {
	r.Problems = append(r.Problems, Problem{Line: line + r.Offset, Message: message})
	return nil
}

// Fail records a wrong value.
func (r *Reader) Fail(f Field, format string, args ...any) {
	message := f.Name + ": " + fmt.Sprintf(format, args...)
	r.Problems = append(r.Problems, Problem{f.Key.Line + r.Offset, f.Name, plain.Short(message, 400)})
}

// Lines cuts a text into lines as YAML numbers them. Each keeps its end.
func Lines(text string) []string {
	var lines []string
	start := 0
	for i, c := range text {
		bareReturn := c == '\r' && !strings.HasPrefix(text[i:], "\r\n")
		if c == '\n' || bareReturn || c == '\u0085' || c == '\u2028' || c == '\u2029' {
			end := i + utf8.RuneLen(c)
			lines = append(lines, text[start:end])
			start = end
		}
	}
	if start < len(text) {
		lines = append(lines, text[start:])
	}
	return lines
}

// Name returns the one spelling of a key.
func Name(key string) string {
	return strings.Map(func(c rune) rune {
		if c == '-' || c == ' ' {
			return '_'
		}
		return c
	}, strings.ToLower(strings.TrimSpace(key)))
}

// Fields lists a mapping's keys. A key that is given twice is a problem; so is a
// known key that is given in two spellings.
func (r *Reader) Fields(mapping *yaml.Node, known []string) []Field {
	if mapping == nil {
		return nil
	}
	list := make([]Field, 0, len(mapping.Content)/2)
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		f := Field{Name(pair[0].Value), pair[0], follow(pair[1])}
		identity := f.Key.Value
		if slices.Contains(known, f.Name) {
			identity = f.Name
		}
		if seen[identity] {
			r.broken(f.Key.Line, plain.Short(f.Name, 80)+" is given twice; keep one")
		}
		seen[identity] = true
		list = append(list, f)
	}
	return list
}

// Only lists a mapping's known keys. Any other is a problem.
func (r *Reader) Only(mapping *yaml.Node, known ...string) []Field {
	return slices.DeleteFunc(r.Fields(mapping, known), func(f Field) bool {
		if slices.Contains(known, f.Name) {
			return false
		}
		hint := plain.Suggest(f.Name, known, 1)
		if hint == "" {
			hint = "; the keys here are " + strings.Join(known, ", ")
		}
		r.Fail(f, "unknown key%s", hint)
		return true
	})
}

func null(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func follow(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// excess returns a node that lies more than levels below node, or at which the room runs out.
func excess(node *yaml.Node, levels int, room *int) *yaml.Node {
	value := follow(node)
	*room -= 1 + len(value.Value)
	if levels < 0 || *room < 0 {
		return node
	}
	for _, child := range value.Content {
		if over := excess(child, levels-1, room); over != nil {
			return over
		}
	}
	return nil
}
