package review

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"

	tea "charm.land/bubbletea/v2"
	"mvdan.cc/sh/v3/shell"
)

// A ran message says that a decision's program has ended and given the terminal back.
type ran struct {
	decision decision
	failure  string // empty if it succeeded
}

// carryOut runs a decision. If the entry has changed since the person read it, it shows it again in place of that.
func (m *model) carryOut(d decision) tea.Cmd {
	read := m.card
	if d.edit == "" {
		if stop := m.load(); stop != nil {
			return stop
		}
		if m.card.key != read.key || !reflect.DeepEqual(m.card.sections, read.sections) {
			m.warn("The inbox changed while you were reading, so nothing was done.")
			return nil
		}
	}
	program, err := m.session.programFor(d)
	if err != nil {
		m.warn(err.Error())
		return nil
	}
	var complaint bytes.Buffer
	if d.edit == "" {
		program.Stderr = io.MultiWriter(os.Stderr, &complaint)
	}
	m.running = true
	return tea.ExecProcess(program, func(err error) tea.Msg {
		if err != nil {
			return ran{d, cmp.Or(strings.TrimSpace(complaint.String()), err.Error())}
		}
		return ran{decision: d}
	})
}

func (s *session) programFor(d decision) (*exec.Cmd, error) {
	words := append([]string{s.program}, d.args...)
	var err error
	if d.edit != "" {
		words, err = s.editorFor(d.edit)
	} else {
		err = s.leaveTrunk()
	}
	if err != nil {
		return nil, err
	}
	program := exec.Command(words[0], words[1:]...) //nolint:forbidigo // It is poolgit itself, or the user's editor.
	program.Dir = s.repo.Dir
	return program, nil
}

// editorFor returns the command line that opens a file in the editor that Git would use.
func (s *session) editorFor(file string) ([]string, error) {
	editor, err := s.repo.Editor()
	if err != nil {
		return nil, err
	}
	words, err := shell.Fields(editor, nil)
	if err != nil {
		return nil, fmt.Errorf("read the editor's command: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("no editor is set; set core.editor or EDITOR")
	}
	return append(words, file), nil
}

// finished takes in the result of a decision, and moves on if it settled the entry.
func (m *model) finished(r ran) tea.Cmd {
	switch {
	case r.failure != "":
		m.warn(r.failure)
	case r.decision.edit == "":
		m.session.passed[m.card.key] = true
		m.session.decided++
		verb, _, _ := strings.Cut(r.decision.label, " ")
		m.notice = notice{text: "Done: " + verb + " " + m.card.subject}
	}
	return m.load()
}
