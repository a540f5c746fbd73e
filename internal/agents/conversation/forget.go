package conversation

import (
	"os"

	"poolgit/internal/agents"
	"poolgit/internal/agents/transcript"
	"poolgit/internal/compile"
)

// forgetWhatIsGone brings the memory in line with what the model still has at this event.
func (m *memory) forgetWhatIsGone(e *event) {
	// Claude Code starts the session again before it reports the compaction, and Codex after.
	reported := m.Restarted
	m.Restarted = e.kind() == started && e.Source == "compact"
	switch {
	case e.kind() == started && e.Source == "clear":
		m.Held = compile.Held{}
	case e.kind() == started && e.Source == "resume":
		m.forgetStart(e)
	case e.agent == agents.Gemini && e.TranscriptPath != "":
		m.countCompactions(e.TranscriptPath)
	case m.Restarted, e.kind() == compacting, e.kind() == compacted && !reported:
		m.Compacted()
	}
}

// countCompactions looks in the log for a new compaction. Gemini CLI announces one before every request,
// whether it then makes it or not.
func (m *memory) countCompactions(log string) {
	data, err := os.ReadFile(log)
	if err != nil {
		return // The log is written after the first prompt.
	}
	if count := transcript.Compactions(data); count != m.Compactions {
		m.Compactions = count
		m.Compacted()
	}
}

// noteStart remembers which items were given at the start of a session of Copilot's, which keeps what prompts and
// tools brought when it resumes, but not those. The argument lists the items that it held before the start.
func (m *memory) noteStart(e *event, before map[string]*compile.Given) {
	if e.agent != agents.Copilot || e.kind() != started {
		return
	}
	m.StartedAt = string(e.Timestamp)
	for key, given := range m.Items {
		if given != before[key] {
			m.AtStart = append(m.AtStart, key)
		}
	}
}

// forgetStart forgets the items that noteStart remembered. An event can come twice, from two files of settings.
func (m *memory) forgetStart(e *event) {
	if len(m.AtStart) == 0 || m.StartedAt != "" && m.StartedAt == string(e.Timestamp) {
		return
	}
	m.Forget(m.AtStart)
	m.AtStart = nil
}
