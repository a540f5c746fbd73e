package conversation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"poolgit/internal/agents/transcript"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

// quickTranscript is the size up to which a transcript is surely captured within
// the 1.5 s that an agent allows at the end of a session.
const quickTranscript = 1 << 20

// summaryCaveat goes with every summary that is saved.
const summaryCaveat = "A model's summary of a conversation; it may drop or bend what was said"

func (h Hook) saveSummary(repo *git.Repo, e *event) error {
	summary := strings.TrimSpace(plain.Block(transcript.Summary(e.Summary)))
	if summary == "" {
		return nil
	}
	source := plain.Line(strings.TrimSpace("session " + e.Session))
	return h.keep(repo, verbs.Capture{Caveats: []string{summaryCaveat}}, verbs.Input{
		Title: "Compaction summary", Sources: []string{source},
		Data: []byte("\n" + summary + "\n"), Series: source + summary,
	})
}

func (h Hook) saveConversation(repo *git.Repo, e *event) error {
	if e.TranscriptPath == "" {
		return nil
	}
	if strings.EqualFold(e.Name, "Stop") && h.Later != nil { // A process that was handed the event need not wait again.
		transcript.AwaitTurn(e.TranscriptPath)
	}
	switch info, err := os.Stat(e.TranscriptPath); {
	case err != nil:
		return fmt.Errorf("read the transcript: %w", err)
	case !info.Mode().IsRegular() || info.Size() > verbs.MaxCapture:
		return fmt.Errorf("%s is not a file within the limit of %d MiB", e.TranscriptPath, verbs.MaxCapture>>20)
	case info.Size() > quickTranscript && h.Later != nil:
		return h.handOver(e)
	}
	data, err := os.ReadFile(e.TranscriptPath)
	if err != nil {
		return fmt.Errorf("read the transcript: %w", err)
	}
	t := transcript.Parse(data)
	first, _, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	if t == nil && len(first) > 0 && !json.Valid(first) {
		return fmt.Errorf("%s is cut off or is no transcript; nothing in it could be read", e.TranscriptPath)
	}
	if t == nil {
		return nil // the session ended before anything was said
	}
	t.Session = cmp.Or(t.Session, e.Session)
	return h.keep(repo, verbs.Capture{}, t.Inputs()...)
}

func (h Hook) keep(repo *git.Repo, k verbs.Capture, inputs ...verbs.Input) error {
	k.Auto = true
	notes, err := k.Keep(repo, inputs...)
	for _, note := range notes {
		if err == nil {
			h.Saved(note)
		}
	}
	return err
}

// handOver gives the event to a new process, which outlives this one and the agent.
func (h Hook) handOver(e *event) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, h.Later...) //nolint:forbidigo // it starts this program, not Git
	cmd.SysProcAttr = detached()
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	return cmp.Or(json.NewEncoder(stdin).Encode(e), stdin.Close(), cmd.Process.Release())
}
