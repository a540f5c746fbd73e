package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A reply is what the model is scripted to answer: words, or a call of a tool.
type reply struct {
	text      string
	tool      string
	namespace string // of the tool, where the API has them
	input     any    // the arguments, or a string for a tool that takes free text
	full      bool   // whether it reports a full context window, which makes the agent compact the conversation
}

// tokens returns the size of the conversation that the reply reports.
func (r reply) tokens() int {
	if r.full {
		return 990_000
	}
	return 1000
}

func (r reply) arguments() string {
	encoded, _ := json.Marshal(r.input) // The inputs are maps of strings.
	return string(encoded)
}

// summaryText is the model's summary of a conversation. A real one, too, would leave the rules out.
const summaryText = "We were busy with the walrus."

// A request is the body of a call of the model, which is all that the model knows.
type request string

// count returns how often the request holds some words.
func (r request) count(words string) int { return strings.Count(string(r), words) }

// A model answers an agent from a script, in the form of the agent's own API.
type model struct {
	program program
	logs    string // the folder that gets each request

	mu        sync.Mutex
	script    []reply
	heard     []request // the requests of the conversation itself
	summaries int
	calls     int
}

// expect sets the replies for the next turn.
func (m *model) expect(script []reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = script
	m.heard = nil
	m.summaries = 0
}

// outcome returns the requests of the turn, and how many summaries the agent asked for.
func (m *model) outcome() (heard []request, summaries int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.heard, m.summaries
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	answer := apiAt(r.URL.Path)
	if err != nil || answer == nil {
		http.NotFound(w, r)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls++
	_ = os.WriteFile(filepath.Join(m.logs, fmt.Sprintf("%03d.json", m.calls)), body, 0o666) // It is only a log.
	answer(w, fmt.Sprint("call_", m.calls), m.next(request(body)))
}

// next returns the reply to a request. One that offers no tools is a side job, such as naming the conversation.
func (m *model) next(r request) reply {
	var offered struct{ Tools []json.RawMessage }
	_ = json.Unmarshal([]byte(r), &offered)
	switch {
	case r.count(m.program.asksForSummary) > 0:
		m.summaries++
		return reply{text: fmt.Sprintf(m.program.summaryForm, summaryText)}
	case len(offered.Tools) == 0:
		return reply{text: "A conversation"}
	}
	m.heard = append(m.heard, r)
	if len(m.script) == 0 {
		return reply{text: "That is all."}
	}
	next := m.script[0]
	m.script = m.script[1:]
	return next
}
