package provenance

import (
	"iter"
	"path"
	"strings"
	"unicode/utf8"
)

// WrapWidth is the column at which GitHub wraps a description that becomes a squashed commit's message.
const WrapWidth = 72

// unwrapped joins each Warrant or Ratifies line with the lines that wrapping split from it:
//
//	Ratifies:
//	canonical/payments/refunds/partial-refunds-are-settled-by-the-ledger.md
//
// A line continues the one above only if its first word would not have fitted there. Since that
// can also be chance, a Ratifies line that is whole as it stands is given both ways.
func unwrapped(lines iter.Seq[messageLine]) iter.Seq[messageLine] {
	return func(yield func(messageLine) bool) {
		var held, above messageLine // The held line may have more to come.
		for line := range lines {
			key, value := trailer(held.text)
			if held.text != "" && continues(key, value, above, line) {
				if key == "ratifies" && value != "" && !strings.HasSuffix(value, ",") && !yield(held) {
					return
				}
				held.text += " " + line.text
				above = line
				continue
			}
			if held.text != "" && !yield(held) {
				return
			}
			held = line
			above = line
		}
		if held.text != "" {
			yield(held)
		}
	}
}

// continues reports whether a line is the wrapped rest of a trailer, which has that value so far and ends in above.
func continues(key, value string, above, line messageLine) bool {
	if key != "warrant" && key != "ratifies" || above.place != open || line.place != open {
		return false
	}
	word, _, _ := strings.Cut(line.text, " ")
	width := utf8.RuneCountInString(above.text)
	wasWrapped := width <= WrapWidth || !strings.Contains(above.text, " ")
	wouldFit := width+1+utf8.RuneCountInString(word) <= WrapWidth
	if line.number != above.number+1 || !wasWrapped || wouldFit || beginsAnew(line.text) {
		return false
	}
	endsInFile := strings.TrimRight(path.Ext(value), "`'\"") == ".md"
	return key == "warrant" || !endsInFile
}

// beginsAnew reports whether a line begins a trailer, a list item or a heading.
func beginsAnew(line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	key, _ := trailer(line)
	switch {
	case key == "warrant" || key == "ratifies" || strings.Trim(word, "-*+#") == "":
		return true
	case word == "Fixes" || word == "Closes" || word == "Resolves":
		return strings.HasPrefix(rest, "#")
	case strings.HasPrefix(line, "(cherry picked from "):
		return true
	}
	isKey := strings.HasSuffix(strings.TrimRight(word, "*_"), ":")
	return isKey && (strings.Contains(word, "-") || strings.ToLower(word) != word)
}
