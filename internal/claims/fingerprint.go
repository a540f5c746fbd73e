package claims

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/tiers"
)

// A Fingerprint records the state of the files that a command checked an item against. A squash or a rebase pins
// the item to a commit in which those files may differ, and only the fingerprint can show that. It holds no time
// and no commit, so two branches that check the same files write the same text.
//
// It is written as words: "r" and the round, then KEY:MARK for each thing that was checked. A key is the
// start of a hash of the thing's name.
type Fingerprint struct {
	// Round is zero after a promotion. Ratifications against the same files count up, so that each changes the file.
	Round int
	marks map[string]string
}

// ParseFingerprint reads a fingerprint. Whatever else the text holds is ignored.
func ParseFingerprint(text string) Fingerprint {
	p := Fingerprint{marks: map[string]string{}}
	for word := range strings.FieldsSeq(text) {
		if key, mark, paired := strings.Cut(word, ":"); paired && len(key) == keyLength {
			p.marks[key] = mark
		} else if round, err := strconv.Atoi(strings.TrimPrefix(word, "r")); err == nil && word[0] == 'r' {
			p.Round = round
		}
	}
	return p
}

func (p Fingerprint) String() string {
	words := []string{"r" + strconv.Itoa(p.Round)}
	for _, key := range slices.Sorted(maps.Keys(p.marks)) {
		words = append(words, key+":"+p.marks[key])
	}
	return strings.Join(words, " ")
}

// Empty reports whether the fingerprint covers nothing.
func (p Fingerprint) Empty() bool { return len(p.marks) == 0 }

// Follow makes the fingerprint that of a ratification, and different from the one that the item had.
func (p *Fingerprint) Follow(text string) {
	earlier := ParseFingerprint(text)
	p.Round = 1
	if maps.Equal(p.marks, earlier.marks) {
		p.Round += earlier.Round
	}
}

// ownerKey marks the item's own path, so that a copy made by hand does not pass for a checked item.
const ownerKey = "itself"

// GiveTo records the path of the item that holds the fingerprint.
func (p Fingerprint) GiveTo(name string) {
	p.marks[ownerKey] = hashOf(keyLength, string(tiers.KeyOf(name)))
}

// IsOf reports whether the fingerprint was written for the item at a path.
func (p Fingerprint) IsOf(name string) bool {
	return len(p.marks) > 0 && p.marks[ownerKey] == hashOf(keyLength, string(tiers.KeyOf(name)))
}

// MessageLine names the fingerprints of a ratification in its commit's message. That shows a command to have
// made it even where another branch has landed the same fingerprint first. It is empty if they cover nothing.
func MessageLine(all []Fingerprint) string {
	line := ""
	for _, p := range all {
		if !p.Empty() {
			line += " " + p.name()
		}
	}
	if line == "" {
		return ""
	}
	return "Checked-Against:" + line
}

// NamedIn reports whether a commit's message names the fingerprint.
func (p Fingerprint) NamedIn(message string) bool { return strings.Contains(message, p.name()) }

func (p Fingerprint) name() string { return hashOf(digestLength, p.String()) }

// The lengths of a key and of a digest, in hexadecimal digits.
const keyLength, digestLength = 6, 12

func hashOf(length int, parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))[:length]
}
