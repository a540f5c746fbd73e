package rulefile

import (
	"slices"
	"strings"

	"poolgit/internal/fields"
	"poolgit/internal/item"
)

// KeyAlways is Cursor's key for a rule that every request gets, as fields.Name spells it.
const KeyAlways = "alwaysapply"

// GlobKeys are the keys under which Cursor and Windsurf, Copilot, Claude Code and Kiro list paths.
var GlobKeys = []string{"globs", "applyto", "paths", "filematchpattern"}

// A Header is what the agents read in a rule's frontmatter.
type Header struct {
	Description  string
	Globs        []string
	Always       bool
	Conditional  bool     // it says that it is not always loaded
	ExcludeAgent []string // Copilot's
}

// ReadHeader returns the header of a file whose frontmatter parses.
func ReadHeader(doc *item.Doc) Header {
	h, _ := readHeader(doc)
	return h
}

// readHeader also reports whether YAML gave every value whole, and as text.
func readHeader(doc *item.Doc) (h Header, sound bool) {
	var r fields.Reader
	onRequest := false
	cut := false
	for _, f := range doc.Fields() {
		switch {
		case f.Name == item.KeyDescription:
			h.Description = strings.Join(r.List(f), ", ")
			cut = cutByComment(f)
		case f.Name == "excludeagent":
			h.ExcludeAgent = r.List(f)
		case f.Name == KeyAlways || f.Name == "always_apply":
			h.Always = h.Always || strings.EqualFold(r.Text(f), "true")
		case f.Name == "inclusion" || f.Name == "trigger": // Kiro's key and Windsurf's
			switch fields.Name(f.Value.Value) {
			case "always", "always_on":
				h.Always = true
			case "filematch", "glob":
				h.Conditional = true
			case "manual", "auto", "model_decision":
				h.Conditional = true
				onRequest = true
			}
		case slices.Contains(GlobKeys, f.Name):
			for _, list := range r.List(f) {
				h.Globs = append(h.Globs, splitGlobs(list)...)
			}
		}
	}
	if onRequest {
		h.Globs = nil
	}
	return h, r.Problems == nil && !cut
}

// splitGlobs reads globs that commas separate, each perhaps in quotes and all perhaps in brackets.
func splitGlobs(list string) (globs []string) {
	if inner, opened := strings.CutPrefix(list, "["); opened && strings.HasSuffix(list, "]") {
		// In [ab]*.[ch] the first bracket closes before the next opens, so it encloses no list.
		next := strings.Index(inner, "[")
		if next < strings.Index(inner, "]") {
			list = strings.TrimSuffix(inner, "]")
		}
	}
	for _, entry := range fields.Split(list) {
		if glob := strings.Trim(entry, `"' `); glob != "" {
			globs = append(globs, glob)
		}
	}
	return globs
}
