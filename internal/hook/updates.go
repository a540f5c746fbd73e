package hook

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"poolgit/internal/git"
)

// An update is one ref of a push. New is empty for a deletion.
type update struct {
	ref      string
	old, new git.ID
}

// A lineFormat says where in a line of a hook's input each part of an update stands, counted from the end.
type lineFormat struct{ ref, old, new int }

var (
	preReceiveLine = lineFormat{old: 3, new: 2, ref: 1}
	prePushLine    = lineFormat{new: 3, ref: 2, old: 1} // the local ref comes first, and may hold spaces
)

func readUpdates(stdin io.Reader, format lineFormat) ([]update, error) {
	var updates []update
	lines := bufio.NewScanner(stdin)
	for lines.Scan() {
		if lines.Text() == "" {
			continue
		}
		u, valid := format.parse(lines.Text())
		if !valid {
			return nil, fmt.Errorf("%q is not a line that Git gives this hook", lines.Text())
		}
		updates = append(updates, u)
	}
	return updates, lines.Err()
}

func (format lineFormat) parse(line string) (update, bool) {
	words := strings.Split(line, " ")
	if len(words) < 3 {
		return update{}, false
	}
	old, oldValid := git.ParseID(words[len(words)-format.old])
	now, newValid := git.ParseID(words[len(words)-format.new])
	return update{words[len(words)-format.ref], old, now}, oldValid && newValid
}
