package rulefile

import (
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

const (
	// Label begins each rule of an export.
	Label = "Standing rule from "
	// Separator comes before each rule of a block.
	Separator = "---\n"

	checkFirst   = "Check this first"
	sourceCaveat = "Caveat of a source"
	outOfDate    = "Out of date"
)

// Preamble says where an exported rule comes from, where it may be relied on, and until when.
// doubt is why the rule is to be checked before it is followed, or empty. broken words its broken citations.
func Preamble(doc *item.Doc, doubt string, sourceCaveats, broken []string) string {
	lines := []string{Label + Code(doc.Path)}
	if doubt != "" {
		lines = append(lines, Terms(checkFirst, doubt+". Do not rely on it until you have")...)
	}
	lines = append(lines, ownTerms(doc)...)
	lines = append(lines, Terms(sourceCaveat, Prose(sourceCaveats...)...)...)
	lines = append(lines, Terms(outOfDate, Prose(broken...)...)...)
	return Unmarked(strings.Join(lines, "\n")) + "\n"
}

// ownTerms returns the lines of a preamble that come from the item's own frontmatter.
func ownTerms(doc *item.Doc) []string {
	var lines []string
	add := func(name string, values ...string) { lines = append(lines, Terms(name, values...)...) }
	add("Title", Prose(doc.Title)...)
	switch {
	case doc.Scope.Always:
		add("Scope", "always")
	case doc.Scope.Declared():
		add("Scope", Code(doc.Scope.String())+". Rely on it only there; anywhere else, check it before you act on it")
	default:
		add("Scope", "not known. Check it before you act on it")
	}
	add("Valid until", string(doc.ValidUntil))
	add("Stale once these change", Code(strings.Join(doc.Watch, ", ")))
	for _, claim := range doc.HoldsWhile {
		add("Holds while", Code(claim))
	}
	add("No longer holds if", Prose(doc.InvalidatedBy...)...)
	if !doc.HasCondition() {
		add("No longer holds if", "(it names no condition)")
	}
	add("Caveat", Prose(doc.Caveats...)...)
	return lines
}

// Terms returns a line of a list for each value that is not empty.
func Terms(name string, values ...string) (lines []string) {
	for _, value := range values {
		if value != "" {
			lines = append(lines, "- "+name+": "+value)
		}
	}
	return lines
}

// Code returns users' text as a code span.
func Code(value string) string {
	if value == "" {
		return ""
	}
	fence := ticks(value, 1)
	if len(fence) > 1 {
		value = " " + value + " "
	}
	return fence + plain.Line(value) + fence
}

// Fenced returns lines as a block of code.
func Fenced(lines string) string {
	fence := ticks(lines, 3)
	return fence + "\n" + lines + fence + "\n"
}

// ticks returns a run of at least so many backticks that the text does not hold.
func ticks(value string, least int) string {
	run := 0
	for i := range len(value) {
		run++
		if value[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Prose returns users' texts as single lines that import nothing and open nothing.
func Prose(values ...string) (lines []string) {
	escaper := strings.NewReplacer("@", `\@`, "<!--", `\<!--`)
	for _, value := range values {
		lines = append(lines, escaper.Replace(plain.Line(strings.Join(strings.Fields(value), " "))))
	}
	return lines
}
