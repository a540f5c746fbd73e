package definition

import (
	"path"
	"strings"
)

// A language says how code is cut into tokens and statements, and how a statement is named.
type language struct {
	comment string  // what begins a comment that runs to the end of the line
	quotes  []quote // tried in order
	letters string  // what a word may hold besides letters, digits and underscores
	traits  trait
	types   string // the keywords that begin a type or a module

	special func(*lexer) bool             // reads a token that the table cannot describe
	ends    func(before, next token) bool // reports whether a line break ends a statement
	name    func(*walker, statement)
}

// A quote is one way to write a string.
type quote struct {
	open, close string
	raw         bool   // a backslash is an ordinary character
	long        bool   // it may span lines
	hole        string // what begins code inside it, up to the matching bracket
}

type trait uint16

const (
	blockComments  trait = 1 << iota // between /* and */
	nestedComments                   // one block comment may hold another
	directives                       // a line that begins with # is for the preprocessor
	regexes                          // a slash where a value may begin opens a regular expression
	elements                         // JSX
	indented                         // indentation makes blocks
	eitherQuote                      // single and double quotes mean the same
	looseEnds                        // a semicolon at the end of a line is optional
	countedEnums                     // a member of an enum takes its value from its place
	prototypes                       // a function or a type may be announced before it is defined
	tuples                           // (a,) differs from (a)
)

func (l *language) is(t trait) bool { return l.traits&t != 0 }

// readerOf returns the reader for a file, or nil. A script without an extension is told by its first line.
func readerOf(name, text string) reader {
	extension := strings.ToLower(path.Ext(name))
	if extension == "" {
		extension = scriptExtension(path.Base(name), text)
	}
	switch extension {
	case ".yaml", ".yml":
		return readYAML
	case ".json", ".jsonc":
		return readJSON
	case ".toml":
		return readTOML
	case ".md", ".markdown", ".mdx", ".mdc":
		return readMarkdown
	}
	if l := languageOf(extension); l != nil {
		return l.read
	}
	return nil
}

func scriptExtension(base, text string) string {
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case oneOf(base, "Rakefile Gemfile"):
		return ".rb"
	case !strings.HasPrefix(first, "#!"):
		return ""
	}
	for _, pair := range [][2]string{{"python", ".py"}, {"ruby", ".rb"}, {"node", ".js"}, {"sh", ".sh"}} {
		if strings.Contains(first, pair[0]) {
			return pair[1]
		}
	}
	return ""
}

func languageOf(extension string) *language {
	double := quote{open: `"`, close: `"`}
	single := quote{open: `'`, close: `'`}
	triple := quote{open: `"""`, close: `"""`, long: true}
	switch extension {
	case ".go":
		return &language{
			comment: "//", traits: blockComments, ends: goEnds, name: nameGo,
			quotes: []quote{double, single, {open: "`", close: "`", raw: true, long: true}},
		}
	case ".py", ".pyi":
		return &language{
			comment: "#", traits: indented | eitherQuote | tuples, ends: alwaysEnds, name: namePython,
			quotes: []quote{triple, {open: "'''", close: "'''", long: true}, double, single},
		}
	case ".js", ".jsx", ".mjs", ".cjs", ".tsx", ".ts", ".mts", ".cts":
		l := &language{
			comment: "//", letters: "$#", ends: scriptEnds, name: nameScript,
			traits: blockComments | regexes | eitherQuote | looseEnds | countedEnums,
			types:  "class interface enum namespace module",
			quotes: []quote{double, single, {open: "`", close: "`", long: true, hole: "${"}},
		}
		if !strings.HasSuffix(extension, "ts") { // In TypeScript, <T>x is a cast.
			l.traits |= elements
		}
		return l
	case ".rs":
		return &language{
			comment: "//", traits: blockComments | nestedComments | tuples, special: rustLiteral, name: nameRust,
			types: "struct enum union trait mod", quotes: []quote{{open: `"`, close: `"`, long: true}},
		}
	case ".java":
		return &language{
			comment: "//", letters: "$", traits: blockComments, name: nameC,
			types: "class interface enum record", quotes: []quote{triple, double, single},
		}
	case ".cs":
		return &language{
			comment: "//", traits: blockComments | directives | countedEnums, special: sharpLiteral, name: nameC,
			types:  "class interface enum record struct namespace",
			quotes: []quote{{open: `$"`, close: `"`, hole: "{"}, double, single},
		}
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".inl", ".cu", ".cuh":
		return &language{
			comment: "//", traits: blockComments | directives | countedEnums | prototypes, special: cRawString,
			name: nameC, types: "class struct enum union namespace", quotes: []quote{double, single},
		}
	case ".rb", ".rake", ".gemspec":
		return &language{
			comment: "#", letters: "@", traits: regexes | eitherQuote, special: rubyToken, ends: rubyEnds,
			name: nameRuby,
			quotes: []quote{
				{open: `"`, close: `"`, long: true, hole: "#{"},
				{open: "`", close: "`", long: true, hole: "#{"},
				{open: `'`, close: `'`, long: true},
			},
		}
	case ".sh", ".bash", ".zsh", ".ksh":
		return &language{comment: "#", special: shellToken, ends: shellEnds, name: nameShell}
	}
	return nil
}

func alwaysEnds(_, _ token) bool { return true }

func goEnds(before, _ token) bool { return before.kind != mark || oneOf(before.text, ") ] } ++ --") }

func scriptEnds(before, next token) bool {
	if before.is("return") {
		return true
	}
	const joining = "extends implements instanceof in of as satisfies "
	const leading = "new typeof keyof await export default const let var function class abstract else"
	canEnd := before.kind != mark && !oneOf(before.text, joining+leading) || oneOf(before.text, ") ] } ++ -- > !")
	canBegin := next.kind != mark && !oneOf(next.text, joining+"else catch finally") || next.is("@")
	return canEnd && canBegin
}

func rubyEnds(before, next token) bool {
	canEnd := before.kind != mark && !oneOf(before.text, "and or not") || oneOf(before.text, ") ] }")
	return canEnd && !oneOf(next.text, ". &.")
}

func shellEnds(before, _ token) bool { return !oneOf(before.text, "{ ( | && || ;; then do else in") }
