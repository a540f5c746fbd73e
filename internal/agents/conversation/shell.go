package conversation

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"poolgit/internal/disk"
)

// A script is a shell command line, as a list of the programs that it calls. It is only parsed, and never run.
type script []call

// A call is one program with its arguments.
type call struct {
	dir     string // where it runs, as far as the cd commands before it say
	words   []string
	texts   []string // its here-documents, and the values that it gives to variables
	read    []string // the file that its input is taken from
	written []string // the files that its output is sent to
}

// unknown stands in a word for a variable or for a command's output.
const unknown = "\x00"

// maxNesting bounds how far shells within shells are read.
const maxNesting = 4

// readScript reads a command line that starts in dir, within so many other shells.
// What is not Bash, such as PowerShell, is read as one call of plain words.
func readScript(text, dir string, depth int) script {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		quoted := strings.FieldsFunc(text, func(r rune) bool { return r == '"' || r == '\'' })
		return script{{dir: dir, words: append(strings.Fields(text), unknown), texts: quoted}}
	}
	// A cd lasts until the end of the subshell that it stands in.
	type shell struct {
		dir string
		end syntax.Pos
	}
	shells := []shell{{dir: dir, end: file.End()}}
	var s script
	for node := range syntax.Preorder(file) {
		for len(shells) > 1 && !shells[len(shells)-1].end.After(node.Pos()) {
			shells = shells[:len(shells)-1]
		}
		current := &shells[len(shells)-1]
		switch node := node.(type) {
		case *syntax.Subshell, *syntax.CmdSubst:
			shells = append(shells, shell{dir: current.dir, end: node.End()})
		case *syntax.Stmt:
			c := callOf(node, current.dir)
			s = append(s, c)
			if inner := c.innerScript(); inner != "" && depth < maxNesting {
				s = append(s, readScript(strings.ReplaceAll(inner, unknown, "$_"), c.dir, depth+1)...)
			}
			if c.runs("cd", "pushd") {
				current.dir = c.folder(c.words[len(c.words)-1])
			}
		}
	}
	return s
}

func callOf(statement *syntax.Stmt, dir string) call {
	c := call{dir: dir}
	var assignments []*syntax.Assign
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		assignments = command.Assigns
		for _, word := range command.Args {
			c.words = append(c.words, unquoted(word.Parts, ""))
		}
	case *syntax.DeclClause:
		assignments = command.Args
	}
	for _, assignment := range assignments {
		if assignment.Value != nil {
			c.texts = append(c.texts, unquoted(assignment.Value.Parts, ""))
		}
	}
	for _, redirect := range statement.Redirs {
		word := unquoted(redirect.Word.Parts, "")
		switch op := redirect.Op; {
		case redirect.Hdoc != nil:
			c.texts = append(c.texts, unquoted(redirect.Hdoc.Parts, doubleQuoted))
		case op == syntax.WordHdoc:
			c.texts = append(c.texts, word)
		case op == syntax.RdrIn:
			c.read = append(c.read, word)
		case op == syntax.RdrOut || op == syntax.AppOut || op == syntax.RdrAll || op == syntax.AppAll:
			c.written = append(c.written, word)
		}
	}
	return c
}

// innerScript returns the command line that a call hands to another shell, if it does.
func (c call) innerScript() string {
	if c.runs("eval") {
		return strings.Join(c.words[1:], " ")
	}
	at := slices.IndexFunc(c.words, func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "zsh", "dash"}, programOf(word))
	})
	if at < 0 {
		return ""
	}
	for i := at + 1; i+1 < len(c.words); i++ {
		if strings.HasPrefix(c.words[i], "-") && strings.HasSuffix(c.words[i], "c") {
			return c.words[i+1]
		}
	}
	return strings.Join(c.texts, "\n")
}

// file returns the path that a word of the call names.
func (c call) file(word string) string {
	if rest, atHome := strings.CutPrefix(word, "~/"); atHome {
		home, _ := os.UserHomeDir() // Without a home the path is found nowhere.
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(word) {
		return word
	}
	return filepath.Join(c.dir, word)
}

// folder returns the folder that a word of the call leads to. One that is not there, as
// where a variable names it, is taken for the call's own.
func (c call) folder(word string) string {
	if !disk.Exists(c.file(word)) {
		return c.dir
	}
	return c.file(word)
}

func programOf(word string) string { return strings.TrimSuffix(filepath.Base(word), ".exe") }

// doubleQuoted are the characters that a backslash escapes within double quotes.
const doubleQuoted = "$`\"\\"

// unquoted returns the text of a word. A backslash escapes the given characters, or any if none are given.
func unquoted(parts []syntax.WordPart, escapable string) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(unescaped(part.Value, escapable))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(unquoted(part.Parts, doubleQuoted))
		default:
			b.WriteString(unknown)
		}
	}
	return b.String()
}

func unescaped(text, escapable string) string {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}
