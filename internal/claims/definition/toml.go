package definition

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// readTOML lists each value under its whole key. A table is the sum of the values below it, wherever they stand.
func readTOML(text string) ([]Definition, bool) {
	if tooManyBrackets(text) {
		return nil, false
	}
	t := tomlKeys{keyList: newKeyList(text), index: map[string]int{}, rows: map[string]int{}}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table []string
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			t.keyValue(table, expression)
			continue
		}
		var line int
		table, line = t.key(nil, expression)
		if expression.Kind == unstable.ArrayTable {
			name := strings.Join(table, ".")
			table = append(table, strconv.Itoa(t.rows[name]))
			t.rows[name]++
		}
		t.value(table, line, 0)
	}
	return t.found, parser.Error() == nil
}

type tomlKeys struct {
	*keyList
	index map[string]int // the place of each name among those found
	rows  map[string]int // the length of each array of tables
}

func (t tomlKeys) key(scope []string, node *unstable.Node) (key []string, line int) {
	key = slices.Clone(scope)
	for parts := node.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
		line = t.lineAt(int(parts.Node().Raw.Offset))
	}
	return key, line
}

func (t tomlKeys) keyValue(scope []string, node *unstable.Node) {
	key, line := t.key(scope, node)
	t.node(key, line, node.Value())
}

func (t tomlKeys) node(key []string, line int, node *unstable.Node) {
	switch {
	case node.Kind != unstable.InlineTable && node.Kind != unstable.Array || len(key) > maxDepth:
		t.value(key, line, digestOf(node.Kind.String(), string(node.Data)))
		return
	case node.Kind == unstable.InlineTable:
		for members := node.Children(); members.Next(); {
			t.keyValue(key, members.Node())
		}
	default:
		elements := node.Children()
		for i := 0; elements.Next(); i++ {
			elementLine := max(line, t.lineAt(int(elements.Node().Raw.Offset)))
			t.node(append(slices.Clip(key), strconv.Itoa(i)), elementLine, elements.Node())
		}
	}
	t.value(key, line, 0)
}

// value adds a digest to a key, and to each table above it.
func (t tomlKeys) value(key []string, line int, digest uint64) {
	for n := min(len(key), maxDepth); n > 0; n-- {
		name := strings.Join(key[:n], ".")
		if _, known := t.index[name]; !known {
			t.index[name] = len(t.found)
			t.add("", name, line, line, 1)
		}
		d := &t.found[t.index[name]]
		d.Line = min(d.Line, line)
		d.End = max(d.End, line)
		if digest != 0 {
			d.Digest += digestOf(strings.Join(key[n:], "."), strconv.FormatUint(digest, 16))
		}
	}
}
