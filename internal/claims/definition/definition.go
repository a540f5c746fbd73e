// Package definition finds the named parts of a file: the functions, methods, types and constants of
// source code, the keys of YAML, JSON and TOML, and the sections of Markdown.
//
// Each part has a digest that ignores layout and comments. Digests are stored in items, so a change to
// what goes into one makes the items that watch such a definition stale.
//
// Code is read by one lexer, which a table adapts to each language. It pairs the brackets, and turns
// indentation and line ends into brackets and semicolons where they have that meaning. One walk then
// cuts the tokens into statements, and a small rule for each language names them.
package definition

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// MaxBytes is the size of the largest file whose definitions are told.
const MaxBytes = 8 << 20

// maxDepth bounds the nesting of strings, elements and scopes.
const maxDepth = 200

// A Definition is one named part of a file.
type Definition struct {
	Name      string // with the names around it, as in Type.Method
	Line, End int    // its first and its last line
	Digest    uint64

	heading bool // its name is a phrase, which matches as an anchor does
	exact   bool // it is a key, which is named from the top
	forward bool // it only announces a definition, as a prototype in C does
}

// A reader lists the definitions of a text. It reports false if the text does not parse.
type reader func(text string) ([]Definition, bool)

// Known reports whether a file of that name can have definitions. One with no extension may be a script.
func Known(name string) bool { return readerOf(name, "") != nil || path.Ext(name) == "" }

// Akin reports whether a definition could move, unchanged, from one file to the other.
func Akin(a, b string) bool {
	families := []string{".js .jsx .mjs .cjs .ts .tsx .mts .cts", ".c .h .cc .cpp .cxx .hh .hpp .hxx", ".yaml .yml"}
	one, other := strings.ToLower(path.Ext(a)), strings.ToLower(path.Ext(b))
	holdsBoth := func(family string) bool { return oneOf(one, family) && oneOf(other, family) }
	return one == other || slices.ContainsFunc(families, holdsBoth)
}

// Trace returns a text that any file of that kind holds if it defines the name. It spares parsing the others.
func Trace(file, name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || item.Markdown(file) { // A heading matches in any letter case.
		return ""
	}
	return words[len(words)-1]
}

// List returns a file's definitions. It reports false if the language is not known, or the file does not parse.
func List(name string, data []byte) ([]Definition, bool) {
	decoded := plain.Decode(data)
	if len(data) > MaxBytes || plain.Binary(decoded) {
		return nil, false
	}
	text := plain.NFC(string(bytes.ReplaceAll(decoded, []byte("\r\n"), []byte("\n"))))
	read := readerOf(name, text)
	if read == nil {
		return nil, false
	}
	return read(text)
}

// Find returns the definitions that a name means. There are several where it is overloaded, or where
// a method is named without its type. The names around a definition may be left out.
func Find(all []Definition, name string) []Definition {
	code := strings.NewReplacer("::", ".", "#", ".", "(", "", ")", "", "*", "", " ", "").Replace(name)
	key := strings.NewReplacer(`"`, "", "[", ".", "]", "").Replace(strings.TrimSpace(name))
	slug := anchor(name)
	var found []Definition
	shallowest := 0
	for _, d := range all {
		depth := 0
		switch {
		case d.heading && slug != "" && anchor(d.Name) == slug:
		case d.exact && (d.Name == key || d.Name == name):
		case !d.heading && !d.exact && (endsIn(d.Name, code) || endsIn(d.Name, name)):
			depth = strings.Count(d.Name, ".")
		default:
			continue
		}
		if found == nil || depth < shallowest {
			found = nil
			shallowest = depth
		}
		if depth == shallowest {
			found = append(found, d)
		}
	}
	if slices.ContainsFunc(found, func(d Definition) bool { return !d.forward }) {
		return slices.DeleteFunc(found, func(d Definition) bool { return d.forward })
	}
	return found
}

func endsIn(whole, name string) bool {
	around, ends := strings.CutSuffix(whole, name)
	return ends && (around == "" || strings.HasSuffix(around, "."))
}

// Sum returns one digest for some definitions, whatever their order. It is zero for none.
func Sum(definitions []Definition) uint64 {
	var sum uint64
	for _, d := range definitions {
		sum += d.Digest
	}
	return sum
}

// anchor returns a heading's letters and digits in lower case, which it shares with its link's fragment.
func anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

func digestOf(parts ...string) uint64 { return xxhash.Sum64String(strings.Join(parts, "\x00")) }

func qualify(scope, name string) string {
	if scope == "" || name == "" {
		return scope + name
	}
	return scope + "." + name
}

// oneOf reports whether a word is in a list that is separated by spaces.
func oneOf(word, list string) bool {
	if word == "" || !strings.Contains(list, word) {
		return false
	}
	for candidate := range strings.SplitSeq(list, " ") {
		if candidate == word {
			return true
		}
	}
	return false
}
