package review

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// A model is the state of the screen.
type model struct {
	session *session
	card    *card // nil once there is none left
	err     error // what ended the review early

	width, height int
	top           int // the first line of the card that is in sight
	notice        notice
	drawn         drawing
	running       bool // a decision is being carried out

	asking  *asking // nil unless a decision waits for an answer
	history string  // the last answer, which the up key brings back
}

// A notice is a word on the last decision.
type notice struct {
	text string
	bad  bool
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if m.card == nil {
		return m, tea.Quit
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width = msg.Width
		m.height = msg.Height
	case ran:
		m.running = false
		return m, m.finished(msg)
	case tea.PasteMsg:
		if m.asking != nil {
			m.asking.insert(msg.Content)
		}
	case tea.KeyPressMsg:
		switch {
		case m.running: // A key that was typed ahead is not for the entry that is being settled.
		case msg.String() == "ctrl+c":
			return m, tea.Quit
		case m.asking != nil:
			return m, m.answer(msg)
		default:
			return m, m.press(msg.String())
		}
	}
	return m, nil
}

func (m *model) warn(text string) { m.notice = notice{text, true} }

// load reads the inbox again. It returns the command that ends the review, if that is over.
func (m *model) load() tea.Cmd {
	before := m.card
	m.card, m.err = m.session.next()
	if m.err != nil || m.card == nil {
		m.card = nil
		return tea.Quit
	}
	if m.card.key != before.key {
		m.top = 0
	}
	return nil
}

func (m *model) press(key string) tea.Cmd {
	page := max(1, m.room()-1)
	switch key {
	case "q":
		return tea.Quit
	case "s", "right":
		m.session.passed[m.card.key] = true
		m.session.skipped++
		m.notice = notice{}
		return m.load()
	case "down", "j":
		m.scroll(1)
	case "up", "k":
		m.scroll(-1)
	case "pgdown", "space":
		m.scroll(page)
	case "pgup", "b":
		m.scroll(-page)
	}
	at := slices.IndexFunc(m.card.decisions, func(d decision) bool { return d.key == key })
	if at < 0 {
		return nil
	}
	m.notice = notice{}
	m.asking = &asking{decision: m.card.decisions[at]}
	m.asking.decision.args = slices.Clone(m.asking.decision.args)
	return m.ask()
}

func (m *model) scroll(lines int) { m.top = max(0, min(m.top+lines, len(m.body())-m.room())) }

// ask puts the next question, or with none left, carries out the decision.
func (m *model) ask() tea.Cmd {
	a := m.asking
	if a.decision.warning != "" {
		return nil
	}
	if a.answered == len(a.decision.questions) {
		m.asking = nil
		return m.carryOut(a.decision)
	}
	a.set(a.decision.questions[a.answered].text)
	return nil
}

func (m *model) answer(key tea.KeyPressMsg) tea.Cmd {
	a := m.asking
	switch key.String() {
	case "esc":
		m.asking = nil
	case "enter":
		if a.decision.warning != "" {
			a.decision.warning = ""
			return m.ask()
		}
		text := strings.TrimSpace(string(a.text))
		if text == "" {
			return nil
		}
		m.history = text
		a.decision.args[a.decision.questions[a.answered].arg] = text
		a.answered++
		return m.ask()
	case "up":
		a.set(m.history)
	default:
		a.edit(key)
	}
	return nil
}
