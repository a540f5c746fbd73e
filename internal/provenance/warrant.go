// Package provenance reads what a history records about where context came from:
// the warrants in commit messages, the graph of sources, and what a change loses.
// Nothing here depends on Git's configuration.
package provenance

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// A Warrant is what a commit message claims.
type Warrant struct {
	Grounds  string   // empty if the message holds no warrant
	Ratifies []string // clean paths in composed form; they count only with Grounds
	Agent    string   // who wrote it, if that was not a person
	Approves []Approval
	NearMiss string // why something that looks like a warrant is none
}

// Valid reports whether the message holds a warrant.
func (w Warrant) Valid() bool { return w.Grounds != "" }

const squashHeading = "Squashed commit of the following:"

// ParseMessage finds the Warrant, Ratifies, Warrant-Agent and Approves lines of a commit message.
func ParseMessage(message string) Warrant {
	if len(message) > git.MaxMessage {
		return Warrant{NearMiss: "the message is over the limit of 1 MiB, so it was not read"}
	}
	var w Warrant
	var grounds []string
	continued := false
	for line := range unwrapped(messageLines(message)) {
		continued = continued && line.place == indented
		if continued && !strings.Contains(line.text, ":") {
			grounds[len(grounds)-1] += " " + line.text // a folded trailer
			continue
		}
		key, value := trailer(line.text)
		switch {
		case key == "ratifies" && line.place == open:
			w.Ratifies = append(w.Ratifies, ratified(value)...)
		case key == "warrant" && line.place == open && !Placeholder(value):
			grounds = append(grounds, value)
			continued = true
		case key == "warrant-agent" && line.place == open:
			w.Agent = cmp.Or(value, unnamedAgent)
		case key == "approves" && line.place == open:
			if approval, wellFormed := parseApproval(value); wellFormed {
				w.Approves = append(w.Approves, approval)
			}
		case w.NearMiss == "":
			w.NearMiss = nearMiss(line, key)
		}
	}
	w.Grounds = strings.Join(slices.Compact(grounds), "; ")
	if w.Valid() {
		w.NearMiss = ""
	} else if w.NearMiss == "" && w.Ratifies != nil {
		w.NearMiss = "Ratifies: counts only beside a Warrant: line"
	}
	return w
}

// Subject returns the first line of a message.
func Subject(message string) string {
	subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return strings.TrimSpace(subject)
}

// Placeholder reports whether grounds say nothing.
func Placeholder(grounds string) bool {
	word := strings.ToLower(strings.Trim(grounds, " \t*_`'\".!()[]"))
	if !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return true
	}
	bracketed := word[0] == '<' && strings.IndexByte(word, '>') == len(word)-1
	return bracketed || slices.Contains(placeholders, strings.Join(strings.Fields(strings.Trim(word, "<>")), " "))
}

// placeholders are what people type in place of grounds, and what our own messages put there.
var placeholders = []string{
	"todo", "tbd", "none", "n/a", "grounds", "your grounds",
	"why this holds", "why it holds", "why it no longer holds", "why these rules hold",
	"why nothing that matters is lost", "why the change holds",
}

// WarrantLine returns the line that states grounds. No text can add a line or hide one.
func WarrantLine(grounds string) string {
	return "Warrant: " + MessageText(grounds)
}

// MessageText returns text as it may stand within one line of a commit message.
func MessageText(text string) string {
	return strings.ReplaceAll(plain.Line(strings.Join(strings.Fields(text), " ")), "<!--", "<!- -")
}

// RatifiesLine returns the line that ratifies a path, and no other.
func RatifiesLine(name string) string {
	if MessageText(name) != name || !slices.Equal(ratified(name), []string{plain.NFC(name)}) {
		name = quotePath(name)
	}
	return "Ratifies: " + name
}

// trailer splits "Key: value", which may be a bullet or in bold. The key is in lower case.
func trailer(line string) (key, value string) {
	if len(line) > 1 && strings.ContainsRune("-*+", rune(line[0])) && (line[1] == ' ' || line[1] == '\t') {
		line = strings.TrimSpace(line[1:])
	}
	key, value, found := strings.Cut(line, ":")
	if !found || len(key) > len("**warrant-agent**") {
		return "", ""
	}
	for _, bold := range []string{"**", "__"} {
		if name, opened := strings.CutPrefix(key, bold); opened {
			key = strings.TrimSuffix(name, bold)
			if key == name {
				value = strings.Replace(value, bold, "", 1)
			}
		}
	}
	return strings.ToLower(key), strings.TrimSpace(value)
}

// ratified returns the paths that a Ratifies value may mean.
func ratified(value string) []string {
	if name, err := strconv.Unquote(value); err == nil && name != "" {
		return []string{plain.NFC(path.Join(".", name))}
	}
	names := []string{value}
	if strings.Contains(value, ", ") {
		names = append(names, strings.Split(value, ", ")...)
	}
	var paths []string
	for _, name := range names {
		name = strings.Trim(name, " `'\"")
		if strings.Trim(name, "/") != "" {
			paths = append(paths, plain.NFC(path.Join(".", strings.ReplaceAll(name, `\`, "/"))))
		}
	}
	return paths
}

// nearMiss says why a line that was meant as a warrant is none. It is empty for other lines.
func nearMiss(line messageLine, key string) string {
	quote := func(why string) string { return fmt.Sprintf("\"%s\" %s", plain.Short(line.text, 60), why) }
	if key == "warrant" {
		return quote(string(line.place))
	}
	text := strings.TrimLeft(line.text, " \t#>*_`-+0123456789.)")
	end := strings.IndexFunc(text+" ", func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	word := strings.ToLower(text[:end])
	rest := strings.TrimLeft(text[end:], "*_`")
	switch {
	case line.place == inSubject && strings.Contains(strings.ToLower(line.text), "warrant:"):
		return quote(string(inSubject))
	case len(word) < 5 || len(word) > 9 || word[0] != 'w':
		return ""
	case word != "warrant":
		if strings.HasPrefix(rest, ":") && levenshtein.ComputeDistance(word, "warrant") <= 2 {
			return quote("is misspelt; the word is Warrant")
		}
	case strings.HasPrefix(strings.TrimSpace(rest), "："):
		return quote("has a full-width colon; use an ASCII one")
	case strings.HasPrefix(line.text, "#") || rest == "":
		return quote("is a heading; write Warrant: and the grounds on one line")
	case strings.IndexAny(strings.TrimSpace(rest), ":;=-") == 0:
		return quote("is not in the form Warrant: <grounds>")
	}
	return ""
}
