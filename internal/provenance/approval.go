package provenance

import (
	"fmt"
	"strconv"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// An Approval is a person's word, in a commit message, that a path's content may be relied on.
type Approval struct {
	Path     string
	Content  git.Entry // zero for a removal
	Ratifies bool      // it takes in a ratification of the path
}

// The words by which an approval says what it takes in.
const (
	asChanged  = "changed"
	asRatified = "ratified"
)

// Line returns the approval as a line of a commit message.
func (a Approval) Line() string {
	return fmt.Sprintf("Approves: %s %s %s", extent(a.Ratifies), formatEntry(a.Content), quotePath(a.Path))
}

// parseApproval reads the value of an Approves line.
func parseApproval(value string) (Approval, bool) {
	words := strings.SplitN(value, " ", 3)
	if len(words) < 3 || words[0] != asChanged && words[0] != asRatified {
		return Approval{}, false
	}
	content, contentErr := parseEntry(words[1])
	path, pathErr := strconv.Unquote(words[2])
	return Approval{path, content, words[0] == asRatified}, contentErr == nil && pathErr == nil
}

func extent(ratifies bool) string {
	if ratifies {
		return asRatified
	}
	return asChanged
}

// none stands where there is no file, or no earlier approval.
const none = "none"

func formatEntry(e git.Entry) string {
	if !e.Exists() {
		return none
	}
	return fmt.Sprintf("%o:%s", uint32(e.Mode), e.ID)
}

func parseEntry(text string) (git.Entry, error) {
	if text == none {
		return git.Entry{}, nil
	}
	modeText, idText, _ := strings.Cut(text, ":")
	mode, err := strconv.ParseUint(modeText, 8, 32)
	id, _ := git.ParseID(idText)
	if err != nil || id == "" {
		return git.Entry{}, fmt.Errorf("%q is not a mode and an object ID", plain.Short(text, 60))
	}
	return git.Entry{Mode: git.Mode(mode), ID: id}, nil
}

// quotePath quotes a path so that it stays on one line and opens no HTML comment.
func quotePath(name string) string { return strings.ReplaceAll(strconv.Quote(name), "<", `\x3c`) }
