package definition

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// A keyList gathers the keys of a data file. The order of a mapping's keys is layout; that of a list is not.
type keyList struct {
	found  []Definition
	breaks []int // the offsets of the line breaks
}

func newKeyList(text string) *keyList {
	k := new(keyList)
	for i := range len(text) {
		if text[i] == '\n' {
			k.breaks = append(k.breaks, i)
		}
	}
	return k
}

func (k *keyList) lineAt(offset int) int {
	before, _ := slices.BinarySearch(k.breaks, offset)
	return before + 1
}

// add records a key, and returns its share of the digest of what holds it.
func (k *keyList) add(scope, key string, line, end int, digest uint64) uint64 {
	k.found = append(k.found, Definition{Name: qualify(scope, key), Line: line, End: end, Digest: digest, exact: true})
	return digestOf(key, strconv.FormatUint(digest, 16))
}

// tooManyBrackets keeps a text from the parsers of JSON and TOML, which have no limit on nesting.
func tooManyBrackets(text string) bool {
	return strings.Count(text, "{")+strings.Count(text, "[") > 1<<18
}

func readJSON(text string) ([]Definition, bool) {
	if tooManyBrackets(text) {
		return nil, false
	}
	top, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil, false
	}
	k := newKeyList(text)
	k.json("", top, 0)
	return k.found, true
}

func (k *keyList) json(name string, value hujson.Value, depth int) uint64 {
	if depth > maxDepth {
		return digestOf(value.String())
	}
	var sum uint64
	member := func(key string, start int, v hujson.Value) {
		digest := k.json(qualify(name, key), v, depth+1)
		sum += k.add(name, key, k.lineAt(start), k.lineAt(v.EndOffset-1), digest)
	}
	switch v := value.Value.(type) {
	case *hujson.Object:
		for _, m := range v.Members {
			member(m.Name.Value.(hujson.Literal).String(), m.Name.StartOffset, m.Value)
		}
	case *hujson.Array:
		for i, element := range v.Elements {
			member(strconv.Itoa(i), element.StartOffset, element)
		}
	case hujson.Literal:
		return digestOf(string(v.Kind()), v.String())
	}
	return sum + uint64(value.Value.Kind())
}

func readYAML(text string) ([]Definition, bool) {
	k := new(keyList)
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if err != nil {
			return k.found, errors.Is(err, io.EOF)
		}
		for _, top := range document.Content {
			k.yaml("", top, map[*yaml.Node]uint64{})
		}
	}
}

// yaml returns a node's digest and its last line. An alias has the digest of what it stands for.
func (k *keyList) yaml(name string, node *yaml.Node, anchors map[*yaml.Node]uint64) (digest uint64, end int) {
	end = node.Line
	member := func(key string, line int, value *yaml.Node) {
		inner, last := k.yaml(qualify(name, key), value, anchors)
		end = max(line, last)
		digest += k.add(name, key, line, end, inner)
	}
	switch node.Kind {
	case yaml.AliasNode:
		return anchors[node.Alias], end
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			member(pair[0].Value, pair[0].Line, pair[1])
		}
	case yaml.SequenceNode:
		for i, element := range node.Content {
			member(strconv.Itoa(i), element.Line, element)
		}
	default:
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			end += 1 + strings.Count(strings.TrimRight(node.Value, "\n"), "\n")
		}
	}
	digest += digestOf(node.ShortTag(), node.Value)
	if node.Anchor != "" {
		anchors[node] = digest
	}
	return digest, end
}
