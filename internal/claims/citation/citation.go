// Package citation finds the paths, names and tasks that Markdown gives, and says which of them
// resolved in the repository when they were written and do not any longer.
//
// It reads commits only, so its answer is the same in every clone that has the history. Nothing
// that it reads is executed. Errors gather in the git.Store.
package citation

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A Kind is what a citation points at.
type Kind string

// The kinds of citation.
const (
	Path Kind = "path"
	Name Kind = "name"
	Task Kind = "task"
)

// A Broken is a citation that resolved when it was written, and does not at the tip.
type Broken struct {
	Path       string `json:"path"` // of the Markdown
	Line       int    `json:"line"`
	Kind       Kind   `json:"kind"`
	Name       string `json:"name"`
	Commit     git.ID `json:"commit"`     // the one that broke it
	Suggestion string `json:"suggestion"` // the new name, if Git shows one

	Site Site `json:"-"` // where the commit took it away
}

// A Site is a place in the code as a commit left it. Line is 0 if the file is gone.
type Site struct {
	Path string
	Line int
}

// SameName reports whether two findings are about the same thing.
func (b Broken) SameName(other Broken) bool { return b.Kind == other.Kind && b.Name == other.Name }

// Fate says what became of the cited thing.
func (b Broken) Fate() string {
	lead := "the " + string(b.Kind) + " `" + b.Name + "` "
	switch {
	case b.Suggestion == "":
		return lead + "was removed"
	case b.Kind == Path:
		return lead + "was moved to `" + b.Suggestion + "`"
	}
	return lead + "was renamed to `" + b.Suggestion + "`"
}

// String is the caveat of a text that gives the citation.
func (b Broken) String() string {
	return b.Fate() + " in commit " + b.Commit.Short()
}

// A target is what a citation says, wherever it stands.
type target struct {
	kind   Kind
	name   string
	runner runner // of a task
}

// anyTask is the word of every task, since a definition may serve under many names, as make's patterns do.
const anyTask = ""

// word is the part of a target that a change must take away in order to break it.
func (t target) word() string {
	switch t.kind {
	case Path:
		return path.Base(t.name)
	case Task:
		return anyTask
	}
	return t.name
}

// A mention is one place where a text gives a target.
type mention struct {
	line     int
	sentence string // its words alone, so that layout makes no difference
	span     string // empty for a link
}

// A text is the citations of one version of a Markdown file.
type text map[target][]mention

// maxText is the size of the largest file whose citations are read.
const maxText = 1 << 20

// Checked reports whether the citations of a pool's file are checked: it is gated Markdown, or a surface.
func Checked(policy *tiers.Policy, f git.File) bool {
	if !f.IsFile() || !IsText(f.Path) {
		return false
	}
	place := policy.Place(f.Path)
	return place.Surface || place.GatedItem()
}

// IsText reports whether a file is Markdown, which some agents' files are without saying so.
func IsText(name string) bool {
	base := path.Base(name)
	return item.Markdown(base) || strings.HasPrefix(base, ".") && strings.HasSuffix(base, "rules")
}

// read finds the citations of a file. What an export wrote is checked in the item that it came from.
// It also returns the pool of which the file says that it is a copy.
func read(name string, data []byte) (found text, copiedFrom string) {
	if len(data) > maxText {
		return nil, ""
	}
	// Cursor begins a link from the root with "mdc:".
	doc := item.Parse(name+".md", bytes.ReplaceAll(plain.Decode(data), []byte("](mdc:"), []byte("](/")))
	first, last := doc.ExportedLines()
	if doc.Followed != nil {
		copiedFrom = doc.Followed.Pool
	}
	found = text{}
	add := func(t target, m mention) {
		if m.line < first || m.line > last {
			t.name = plain.NFC(t.name)
			found[t] = append(found[t], m)
		}
	}
	for _, span := range doc.Spans() {
		targets := targetsOf(span)
		if len(targets) == 0 {
			continue
		}
		m := mention{line: span.Line, sentence: wordsOf(span.Sentence), span: span.Text}
		for _, t := range targets {
			add(t, m)
		}
	}
	for _, link := range doc.Links() {
		if !link.Wiki && strings.Trim(link.Target, "./") != "" {
			add(target{kind: Path, name: link.Target}, mention{line: link.Line})
		}
	}
	return found, copiedFrom
}

// wordsOf returns a sentence in lower case, with one space on each side of each word and nothing else.
func wordsOf(sentence string) string {
	var words strings.Builder
	words.WriteByte(' ')
	for word := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return r < 0x80 && !inName(byte(r)) }) {
		words.WriteString(strings.ToLower(strings.Trim(word, "_")))
		words.WriteByte(' ')
	}
	return words.String()
}

// sorted orders findings by their place, and keeps one for each name on a line.
func sorted(all []Broken) []Broken {
	slices.SortFunc(all, func(a, b Broken) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name),
			cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.Commit, b.Commit))
	})
	return slices.CompactFunc(all, func(a, b Broken) bool {
		return a.Path == b.Path && a.Line == b.Line && a.Name == b.Name
	})
}
