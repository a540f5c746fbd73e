package item

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A Verb says what a claim asks of the files that it names.
type Verb string

// The verbs.
const (
	Has    Verb = "has"    // some file has the text
	Lacks  Verb = "lacks"  // no file has it
	Exists Verb = "exists" // there is such a file
)

// maxClaimBytes is the length of the longest claim.
const maxClaimBytes = 2000

// A Claim is one entry of holds_while.
type Claim struct {
	Glob string
	Verb Verb
	Text string // with one space for each run of white space
}

// String writes the claim so that ParseClaim reads it back.
func (c Claim) String() string {
	glob := c.Glob
	if strings.Contains(glob, " ") {
		glob = `"` + glob + `"`
	}
	return strings.TrimSpace(glob + " " + string(c.Verb) + " " + c.Text)
}

const claimForms = "write PATH has TEXT, PATH lacks TEXT or PATH exists"

// ParseClaim reads an entry of holds_while. The verb may be in any letter case, and the path in quotes.
func ParseClaim(entry string) (Claim, error) {
	if len(entry) > maxClaimBytes {
		return Claim{}, fmt.Errorf("an entry is over the limit of %d bytes; name a shorter text", maxClaimBytes)
	}
	glob, words := cutSubject(strings.TrimSpace(entry))
	claim := Claim{Glob: glob}
	if len(words) > 0 {
		claim.Verb = verbOf(words[0])
		claim.Text = plain.NFC(strings.Join(words[1:], " "))
	}
	err := claim.check(words)
	if err != nil {
		return Claim{}, fmt.Errorf("\"%s\" %w", plain.Short(entry, 80), err)
	}
	return claim, tiers.CheckGlob(glob)
}

func (c Claim) check(words []string) error {
	switch {
	case c.Glob == "" || verbOf(c.Glob) != "" && c.Verb == "":
		return errors.New("names no file; " + claimForms)
	case c.Verb == "":
		return errors.New("is no condition that can be checked; " + verbHint(c.Glob, words))
	case strings.HasPrefix(c.Glob, "!"):
		return errors.New("begins with a !, which has no meaning here; " + claimForms)
	case c.Verb == Exists && c.Text != "":
		return errors.New("goes on after exists; write one condition in each entry, or PATH has TEXT")
	case c.Verb != Exists && c.Text == "":
		return fmt.Errorf("names no text; write it after %s, with the whole entry in quotes if it holds a #", c.Verb)
	}
	return nil
}

func verbOf(word string) Verb {
	verb := Verb(strings.ToLower(word))
	if verb == Has || verb == Lacks || verb == Exists {
		return verb
	}
	return ""
}

// cutSubject returns an entry's path, and the words after it. A path with spaces needs no quotes
// if it has a folder in its first word and an extension in its last, as prose does not.
func cutSubject(entry string) (glob string, rest []string) {
	for _, quote := range []string{`"`, "'", "`"} {
		inside, quoted := strings.CutPrefix(entry, quote)
		glob, after, closed := strings.Cut(inside, quote)
		if quoted && closed {
			return glob, strings.Fields(after)
		}
	}
	words := strings.Fields(entry)
	if words == nil {
		return "", nil
	}
	verb := slices.IndexFunc(words, func(word string) bool { return verbOf(word) != "" })
	if verb > 1 && strings.Contains(words[0], "/") && path.Ext(words[0]) == "" && path.Ext(words[verb-1]) != "" {
		return strings.Join(words[:verb], " "), words[verb:]
	}
	return words[0], words[1:]
}

// verbHint says how to write an entry whose second word is no verb.
func verbHint(glob string, words []string) string {
	said := strings.ToLower(strings.Join(words, " ")) + " "
	for _, guess := range []struct {
		verb    Verb
		phrases []string
	}{
		{Lacks, []string{"does not contain", "doesn't contain", "does not have", "doesn't have", "lack", "excludes"}},
		{Has, []string{"contains", "contain", "includes", "have", "defines", "uses", "says", "matches", "has:"}},
		{Exists, []string{"exist", "exists.", "is present"}},
	} {
		for _, phrase := range guess.phrases {
			if strings.HasPrefix(said, phrase+" ") {
				text := strings.Join(words[1+strings.Count(phrase, " "):], " ")
				return "write " + plain.Short(Claim{glob, guess.verb, text}.String(), 120)
			}
		}
	}
	return claimForms + "; an event for a reader to judge goes under " + KeyInvalidatedBy
}
