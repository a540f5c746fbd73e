package rulefile

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// A Held is a push item as an export holds it.
type Held struct {
	Path       string
	Digest     uint64 // equal to the item's Digest for as long as the export has its present words
	CheckFirst bool   // it is marked as one that had lapsed or was in conflict
}

// HeldIn lists the rules of an export. Any other text has none.
func HeldIn(text []byte) []Held {
	if !bytes.Contains(text, []byte(markStart)) {
		return nil
	}
	sections := strings.Split(strings.ReplaceAll(string(ExportedPart(text)), "\r\n", "\n"), "\n"+Label)
	var rules []Held
	for i, section := range sections[1:] {
		section, _, _ = strings.Cut(section, "\n"+blockEnd)
		if i+2 < len(sections) {
			section = strings.TrimSuffix(strings.TrimRight(section, "\n"), strings.TrimSpace(Separator))
		}
		rules = append(rules, held(section))
	}
	return rules
}

// held reads one rule, less its Label.
func held(section string) Held {
	preamble, body, _ := strings.Cut(section, "\n\n")
	span, terms, _ := strings.Cut(preamble, "\n")
	rule := Held{Path: strings.TrimSpace(strings.Trim(span, "`"))}
	var own strings.Builder
	for line := range strings.Lines(terms) {
		switch {
		case strings.HasPrefix(line, "- "+checkFirst+": "):
			rule.CheckFirst = true
		case !strings.HasPrefix(line, "- "+sourceCaveat+": ") && !strings.HasPrefix(line, "- "+outOfDate+": "):
			own.WriteString(line)
		}
	}
	rule.Digest = digest(own.String() + "\n" + withoutLinkFolders(body))
	return rule
}

// Digest sums up what an export says of an item: its own terms and its body.
func Digest(doc *item.Doc) uint64 {
	return digest(strings.Join(ownTerms(doc), "\n") + "\n" + withoutLinkFolders(plain.Block(string(doc.Body))))
}

// SameWords reports whether two bodies differ in no more than moving or exporting one would change.
func SameWords(a, b []byte) bool {
	return digest(withoutLinkFolders(string(a))) == digest(withoutLinkFolders(string(b)))
}

// withoutLinkFolders cuts each link down to its file's name, since the rest depends on where the text lies.
func withoutLinkFolders(body string) string {
	// An export may have put a fence around the whole body, which would hide its links.
	for strings.HasPrefix(strings.TrimLeft(body, "\n"), "```\n") || strings.HasPrefix(body, "````") {
		body = strings.TrimLeft(body, "`\n")
	}
	doc := &item.Doc{Path: "rule.md", Text: []byte(body), Body: []byte(body)}
	return string(doc.RewriteLinks(func(link item.Link) string { return path.Base(link.Target) }))
}

// digest leaves out what exporting may change in a text: white space, the backticks and
// backslashes that keep it in its place, and the path of an @import.
func digest(text string) uint64 {
	sum := xxhash.New()
	isGap := func(c rune) bool { return unicode.IsSpace(c) || c == '`' }
	// An escaped space is part of an import's path, so it goes before the text is cut into words.
	bare := strings.NewReplacer(`\ `, "", `\`, "").Replace(text)
	for word := range strings.FieldsFuncSeq(bare, isGap) {
		if lead, name, found := strings.Cut(word, "@"); found {
			word = lead + name[strings.LastIndexByte(name, '/')+1:]
		}
		_, _ = sum.WriteString(word) // It never fails.
	}
	return sum.Sum64()
}
