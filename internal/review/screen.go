package review

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"poolgit/internal/inbox"
	"poolgit/internal/plain"
)

const (
	margin   = "  "
	maxWidth = 100 // Longer lines are hard to read.
)

// The screen uses the terminal's own sixteen colours, so it suits a light theme and a dark one.
func bold(text string) string  { return ansi.Style{}.Bold().Styled(text) }
func faint(text string) string { return ansi.Style{}.Faint().Styled(text) }

func coloured(colour ansi.BasicColor, text string) string {
	return ansi.Style{}.ForegroundColor(colour).Styled(text)
}

func badge(kind inbox.Kind) string {
	colour := ansi.Yellow
	switch kind {
	case inbox.Unwarranted, inbox.Unapproved, inbox.Conflict:
		colour = ansi.Red
	case inbox.Proposal, inbox.Recurring, inbox.Duplicate:
		colour = ansi.Cyan
	}
	return ansi.Style{}.Bold().Reverse(true).ForegroundColor(colour).Styled(" " + string(kind) + " ")
}

// textWidth is how many columns lie between the margins.
func (m *model) textWidth() int { return max(20, min(m.width, maxWidth)-2*len(margin)) }

// wrap returns a user's text as lines of at most a width, with nothing in it that drives the terminal.
func wrap(text string, width int) []string {
	text = strings.ReplaceAll(plain.Block(text), "\t", "    ")
	var lines []string
	for line := range strings.SplitSeq(ansi.Wrap(text, width, ""), "\n") {
		lines = append(lines, strings.Split(ansi.Hardwrap(strings.TrimRight(line, " "), width, true), "\n")...)
	}
	return lines
}

func (m *model) View() tea.View {
	if m.card == nil || m.width == 0 {
		return tea.View{AltScreen: true}
	}
	body := m.body()
	room := m.room()
	top := max(0, min(m.top, len(body)-room))
	inSight := make([]string, room)
	copy(inSight, body[top:])
	rule := strings.Repeat("─", m.textWidth())
	if below := len(body) - top - room; below > 0 {
		more := " " + plain.Count(below, "more line") + " ↓ "
		rule = faint(ansi.Truncate(rule, m.textWidth()-ansi.StringWidth(more), "")) + coloured(ansi.Yellow, more)
	} else {
		rule = faint(rule)
	}
	lines := slices.Concat(m.header(), inSight, []string{rule}, m.footer())
	return tea.View{Content: margin + strings.Join(lines, "\n"+margin), AltScreen: true}
}

// room is how many lines of the card are in sight.
func (m *model) room() int { return max(1, m.height-len(m.header())-len(m.footer())-1) }

func (m *model) header() []string {
	s := m.session
	passed := s.decided + s.skipped
	title := bold("poolgit review")
	if s.madeBranch != "" {
		title += faint("  on " + s.madeBranch)
	}
	count := fmt.Sprintf("%d of %d", passed+1, passed+s.left)
	gap := strings.Repeat(" ", max(1, m.textWidth()-ansi.StringWidth(title)-len(count)))
	done := m.textWidth() * passed / (passed + s.left)
	progress := coloured(ansi.Green, strings.Repeat("━", done)) + faint(strings.Repeat("─", m.textWidth()-done))
	return []string{title + gap + count, progress}
}

// body returns all the lines of the card.
func (m *model) body() []string {
	width := m.textWidth()
	if m.drawn.card == m.card && m.drawn.width == width {
		return m.drawn.lines
	}
	lines := []string{"", badge(m.card.kind)}
	if m.card.kind.Guess() {
		lines[1] += faint("  a guess, from the words alone")
	}
	lines = append(lines, wrap(m.card.why, width)...)
	for _, s := range m.card.sections {
		lines = append(lines, "")
		lines = append(lines, s.draw(width)...)
	}
	m.drawn = drawing{m.card, width, lines}
	return lines
}

// A drawing is a card's lines at one width. A long text is wrapped once, and not at every key.
type drawing struct {
	card  *card
	width int
	lines []string
}

func (s section) draw(width int) []string {
	var lines []string
	add := func(prefix, text string, paint func(string) string) {
		for _, line := range wrap(text, width-ansi.StringWidth(prefix)) {
			lines = append(lines, prefix+paint(line))
		}
	}
	add("", plain.Line(s.heading), bold)
	if last := len(lines) - 1; ansi.StringWidth(lines[last]+"  "+s.remark) <= width {
		lines[last] += "  " + faint(plain.Line(s.remark))
	} else {
		add("", plain.Line(s.remark), faint)
	}
	for _, line := range s.lines {
		add(faint("│ "), line, s.painter(line))
	}
	for _, fact := range s.facts {
		add("  ", plain.Line(fact), faint)
	}
	for _, quote := range s.quotes {
		add("", plain.Line(quote.Path), faint)
		add(faint("│ "), quote.Text, asItIs)
	}
	return lines
}

func asItIs(text string) string { return text }

// painter returns what colours one of a section's lines.
func (s section) painter(line string) func(string) string {
	colour := ansi.Yellow
	switch {
	case s.isDiff && strings.HasPrefix(line, "+"):
		colour = ansi.Green
	case s.isDiff && strings.HasPrefix(line, "-"):
		colour = ansi.Red
	case !s.isMarked(line):
		return asItIs
	}
	return func(text string) string { return coloured(colour, text) }
}

// isMarked reports whether a line holds the section's marked sentence, or at least a quarter of it.
func (s section) isMarked(line string) bool {
	text := strings.Trim(line, " -*")
	if s.marked == "" || len(text) < len(s.marked)/4 {
		return false
	}
	return strings.Contains(line, s.marked) || strings.Contains(s.marked, text)
}

// maxNotice is how many lines of a command's complaint are shown. All of it is on the ordinary screen.
const maxNotice = 8

func (m *model) footer() []string {
	var lines []string
	if m.notice.text != "" {
		colour := ansi.Green
		if m.notice.bad {
			colour = ansi.Red
		}
		wrapped := wrap(m.notice.text, m.textWidth())
		for _, line := range wrapped[:min(len(wrapped), maxNotice)] {
			lines = append(lines, coloured(colour, line))
		}
	}
	if m.asking != nil {
		lines = append(lines, m.asking.draw(m.textWidth())...)
		return append(lines, m.keys("enter", m.asking.decision.label, "esc", "cancel", "↑", "last answer")...)
	}
	var keys []string
	for _, d := range m.card.decisions {
		keys = append(keys, d.key, d.label)
	}
	return append(lines, m.keys(append(keys, "s", "skip", "q", "quit")...)...)
}

// keys lays out keys, each followed by its label, on as many lines as they need.
func (m *model) keys(pairs ...string) []string {
	lines := []string{""}
	for pair := range slices.Chunk(pairs, 2) {
		hint := ansi.Style{}.Bold().ForegroundColor(ansi.Cyan).Styled(pair[0]) + " " + pair[1]
		if ansi.StringWidth(lines[len(lines)-1]+hint) > m.textWidth() {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += hint + "   "
	}
	return lines
}

// draw returns the question, and the answer with a block for the cursor.
func (a *asking) draw(width int) []string {
	if a.decision.warning != "" {
		return wrap(a.decision.warning, width)
	}
	text := append(slices.Clone(a.text), ' ')
	line := bold(a.decision.questions[a.answered].prompt+": ") + string(text[:a.cursor]) +
		ansi.Style{}.Reverse(true).Styled(string(text[a.cursor])) + string(text[a.cursor+1:])
	return strings.Split(ansi.Hardwrap(line, width, true), "\n")
}
