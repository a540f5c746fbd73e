package conversation

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A script is a shell command line, read and never run.
type script struct {
	calls []call
	texts []string // every word and here-document in it, without their quoting
}

// A call is one program with its arguments.
type call struct {
	dir     string // where it runs, as far as the cd commands before it say
	words   []string
	read    []string // the file that its input is taken from
	written []string // the files that its output is sent to
}

// unknown stands in a word for a variable or for a command's output.
const unknown = "\x00"

// maxNesting bounds how far shells within shells are read.
const maxNesting = 4

// readScript reads a command line that starts in dir. What is not Bash, such as PowerShell, is read as plain words.
func readScript(text, dir string) *script {
	s := &script{}
	s.read(text, dir, 0)
	return s
}

func (s *script) read(text, dir string, depth int) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		s.texts = append(s.texts, strings.NewReplacer(`"`, "\n", "'", "\n").Replace(text))
		s.calls = append(s.calls, call{dir: dir, words: append(strings.Fields(text), unknown)})
		return
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Word:
			s.texts = append(s.texts, unquoted(node.Parts, ""))
		case *syntax.Stmt:
			c := callOf(node, dir)
			s.calls = append(s.calls, c)
			if inner := c.innerScript(node); inner != "" && depth < maxNesting {
				s.read(inner, dir, depth+1)
			}
			if len(c.words) > 1 && (c.words[0] == "cd" || c.words[0] == "pushd") {
				dir = c.file(c.words[len(c.words)-1])
			}
		}
	}
}

func callOf(statement *syntax.Stmt, dir string) call {
	c := call{dir: dir}
	if simple, ok := statement.Cmd.(*syntax.CallExpr); ok {
		for _, word := range simple.Args {
			c.words = append(c.words, unquoted(word.Parts, ""))
		}
	}
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll:
			c.written = append(c.written, unquoted(redirect.Word.Parts, ""))
		case syntax.RdrIn:
			c.read = append(c.read, unquoted(redirect.Word.Parts, ""))
		default:
		}
	}
	return c
}

// innerScript returns the command line that a call hands to another shell, if it does.
func (c call) innerScript(statement *syntax.Stmt) string {
	if len(c.words) > 0 && c.words[0] == "eval" {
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
			return strings.ReplaceAll(c.words[i+1], unknown, "$_")
		}
	}
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc != nil {
			return strings.ReplaceAll(unquoted(redirect.Hdoc.Parts, doubleQuoted), unknown, "$_")
		}
	}
	return ""
}

// file returns the path that a word of the call names.
func (c call) file(word string) string {
	if filepath.IsAbs(word) {
		return word
	}
	return filepath.Join(c.dir, word)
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
