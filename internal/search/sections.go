package search

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// outline parses only as much Markdown as tells a heading from code. With no
// lists or quotes nothing nests, so its time is linear on any input.
var outline = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(parser.NewCodeBlockParser(), 3),
		util.Prioritized(parser.NewATXHeadingParser(), 4),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 5),
		util.Prioritized(parser.NewParagraphParser(), 6),
	))
})

// A heading is one of a Markdown text's headings.
type heading struct {
	text  string
	start int // offset of its line
}

// outlineWindow is how much is parsed at once, which bounds the parser's memory.
const outlineWindow = 256 << 10

func headings(markdown string) iter.Seq[heading] {
	return func(yield func(heading) bool) {
		for offset := 0; offset < len(markdown); {
			rest := markdown[offset:]
			source := util.StringToReadOnlyBytes(rest[:Cut(rest, outlineWindow)])
			document := outline().Parse(text.NewReader(source))
			for node := document.FirstChild(); node != nil; node = node.NextSibling() {
				if lines := node.Lines(); node.Kind() == ast.KindHeading && lines.Len() > 0 {
					start := offset + bytes.LastIndexByte(source[:lines.At(0).Start], '\n') + 1
					if !yield(heading{strings.TrimSpace(string(lines.Value(source))), start}) {
						return
					}
				}
			}
			offset += len(source)
		}
	}
}

// minSection is the size in bytes below which a section, such as a title alone,
// goes with the next.
const minSection = 48

// PassageSize is a good size for passages, in bytes: about three paragraphs.
const PassageSize = 1200

// A Passage is a section of a text, or a part of a long one.
type Passage struct {
	Start, End   int
	Heading      string // of its section, if it is not the section's first part
	SectionStart int
	Score        float64
	Matches      bool
	Decides      bool // a decision record's decision begins in it
}

// decisionHeadings are what the common templates call the section that holds a record's decision.
var decisionHeadings = []string{"decision", "decisions", "decision outcome", "決定", "決定事項", "意思決定", "結論"}

func (h heading) decides() bool {
	name := strings.TrimFunc(h.text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(decisionHeadings, func(known string) bool { return strings.EqualFold(name, known) })
}

// split cuts the whole of body into passages.
func split(body string, markdown bool, size int) []Passage {
	sections := []heading{{}}
	decision := -1 // the offset of the decision's heading
	if markdown {
		for h := range headings(body) {
			if decision < 0 && h.decides() {
				decision = h.start
			}
			if h.start == 0 {
				sections[0] = h
			} else if h.start-sections[len(sections)-1].start >= minSection {
				sections = append(sections, h)
			}
		}
	}
	var passages []Passage
	for i, section := range sections {
		end := len(body)
		if i+1 < len(sections) {
			end = sections[i+1].start
		}
		for start := section.start; start < end; {
			cut := start + Cut(body[start:end], size)
			p := Passage{Start: start, End: cut, SectionStart: section.start}
			p.Decides = start <= decision && decision < cut
			if start > section.start {
				p.Heading = section.text
			}
			passages = append(passages, p)
			start = cut
		}
	}
	return passages
}

// Cut returns the length of the best beginning of text within limit bytes. It
// ends with a paragraph if it can, else a line, a sentence, a word or a
// character.
func Cut(text string, limit int) int {
	if len(text) <= limit {
		return len(text)
	}
	for _, end := range [...]string{"\n\n", "\n", ". ", "。", " "} {
		if i := strings.LastIndex(text[:limit], end); i > limit/3 {
			return i + len(end)
		}
	}
	for back := range min(limit, utf8.UTFMax) {
		if utf8.RuneStart(text[limit-back]) {
			return limit - back
		}
	}
	return limit
}
