package review

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"poolgit/internal/plain"
)

// asking is a decision whose questions are being answered.
type asking struct {
	decision decision
	answered int
	text     []rune
	cursor   int
}

// edit applies a key to the line that is being typed.
func (a *asking) edit(key tea.KeyPressMsg) {
	switch key.String() {
	case "left":
		a.cursor = max(0, a.cursor-1)
	case "right":
		a.cursor = min(len(a.text), a.cursor+1)
	case "home", "ctrl+a":
		a.cursor = 0
	case "end", "ctrl+e":
		a.cursor = len(a.text)
	case "backspace", "ctrl+h":
		a.deleteBackTo(max(0, a.cursor-1))
	case "delete":
		a.text = slices.Delete(a.text, a.cursor, min(len(a.text), a.cursor+1))
	case "ctrl+u":
		a.deleteBackTo(0)
	case "ctrl+w":
		before := strings.TrimRightFunc(string(a.text[:a.cursor]), unicode.IsSpace)
		a.deleteBackTo(len([]rune(before[:strings.LastIndexByte(before, ' ')+1])))
	default:
		a.insert(key.Text)
	}
}

func (a *asking) deleteBackTo(start int) {
	a.text = slices.Delete(a.text, start, a.cursor)
	a.cursor = start
}

func (a *asking) set(text string) {
	a.text = nil
	a.cursor = 0
	a.insert(text)
}

// insert types a text at the cursor, with a space for each character that would drive the terminal.
func (a *asking) insert(text string) {
	for _, r := range text {
		if plain.Control(r) {
			r = ' '
		}
		a.text = slices.Insert(a.text, a.cursor, r)
		a.cursor++
	}
}
