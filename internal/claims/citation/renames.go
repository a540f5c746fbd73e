package citation

import (
	"bytes"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// renamed returns the name or the task that took a broken one's place, and the line that changed.
// A rename shows as a line that differs from the old one in that word alone.
func (c *checker) renamed(f *fall) (string, Site) {
	site := Site{Path: f.site.Path}
	now := after(f.site)
	if !now.IsFile() {
		moved := c.movedFile(f.step, before(f.site))
		if moved == "" {
			return "", site
		}
		now = git.File{Path: moved, Entry: c.store.Lookup(f.step.commit, moved)}
	}
	if f.kind == Task && fileTask(now.Path) != "" {
		return fileTask(now.Path), site
	}
	edit := edit{old: c.linesOf(before(f.site)), now: c.linesOf(now), name: f.name, inWord: inName}
	if f.kind == Task {
		edit.inWord = func(b byte) bool { return inTask(b) && (b != ':' || strings.Contains(f.name, ":")) }
	}
	name, line := edit.replacement()
	return name, Site{Path: now.Path, Line: line}
}

func (c *checker) linesOf(f git.File) []string {
	if !f.IsFile() {
		return nil
	}
	data, _ := c.store.Blob(f.ID)
	var lines []string
	for line := range bytes.Lines(plain.Decode(data)) {
		lines = append(lines, string(bytes.TrimSpace(line)))
	}
	return lines
}

// An edit is two versions of a file, of which only the old one has a name.
type edit struct {
	old, now []string
	name     string
	inWord   func(byte) bool
}

// maxLinesTried is how many of the old lines with the name are compared with the new version.
const maxLinesTried = 20

// replacement returns the word that stands where the name stood, if one clearly does, and the number of
// the new line. Without one, the number is that of the line nearest to where the name was.
func (e edit) replacement() (word string, number int) {
	votes := map[string]int{}
	places := map[string]int{}
	first := -1
	tried := 0
	for i, line := range e.old {
		at := e.find(line, e.name)
		if at < 0 || isComment([]byte(line)) || tried == maxLinesTried {
			continue
		}
		tried++
		if first < 0 {
			first = i
		}
		for j, other := range e.now {
			if candidate, score := e.compare(i, at, j); score > 0 && !slices.Contains(e.old, other) {
				votes[candidate] += score
				if places[candidate] == 0 {
					places[candidate] = j + 1
				}
			}
		}
	}
	tied := false
	for candidate, count := range votes {
		switch {
		case e.occurs(e.old, candidate):
		case count > votes[word]:
			word = candidate
			tied = false
		case count == votes[word]:
			tied = true
		}
	}
	if word == "" || tied {
		return "", e.nearest(first)
	}
	return word, places[word]
}

// compare returns the word by which a new line differs from an old one that has the name at an
// offset, and how strongly that speaks for a rename. A line such as "name:" says little by itself.
func (e edit) compare(old, at, now int) (word string, score int) {
	head, tail := e.old[old][:at], e.old[old][at+len(e.name):]
	rest, sameHead := strings.CutPrefix(e.now[now], head)
	word, sameTail := strings.CutSuffix(rest, tail)
	outside := func(b byte) bool { return !e.inWord(b) }
	if !sameHead || !sameTail || word == "" || slices.ContainsFunc([]byte(word), outside) {
		return "", 0
	}
	if len(head)+len(tail) >= 24 {
		score++
	}
	if old+1 < len(e.old) && now+1 < len(e.now) && len(e.old[old+1]) >= 12 && e.old[old+1] == e.now[now+1] {
		score++
	}
	if related(strings.ToLower(e.name), strings.ToLower(word)) {
		score++
	}
	return word, score
}

// related reports whether two names share their start or their end.
func related(a, b string) bool {
	const enough = 4
	return len(a) >= enough && len(b) >= enough && (a[:enough] == b[:enough] || a[len(a)-enough:] == b[len(b)-enough:])
}

// nearest returns the number of the new line that follows the last unchanged one above an old line.
func (e edit) nearest(old int) int {
	for i := old - 1; i >= 0; i-- {
		at := slices.Index(e.now, e.old[i])
		if at >= 0 && !slices.Contains(e.now[at+1:], e.old[i]) {
			for i < old && at < len(e.now) && e.old[i] == e.now[at] {
				i++
				at++
			}
			return min(at+1, len(e.now))
		}
	}
	return min(1, len(e.now))
}

func (e edit) occurs(lines []string, word string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return e.find(line, word) >= 0 })
}

// find returns where a line has a whole word, or -1.
func (e edit) find(line, word string) int {
	for from := 0; ; {
		at := strings.Index(line[from:], word)
		if at < 0 {
			return -1
		}
		start := from + at
		end := start + len(word)
		if (start == 0 || !e.inWord(line[start-1])) && (end == len(line) || !e.inWord(line[end])) {
			return start
		}
		from = start + 1
	}
}
