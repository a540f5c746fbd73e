package transcript

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// logs returns pairs of a log and the conversation that it holds.
func logs(t testing.TB) [][]txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/logs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(slices.Chunk(archive.Files, 2))
}

func TestEachAgentsLog(t *testing.T) {
	for _, pair := range logs(t) {
		log := pair[0]
		for _, data := range [][]byte{log.Data, bytes.ReplaceAll(log.Data, []byte("\n"), []byte("\r\n\r\n"))} {
			read := Parse(data)
			if read == nil {
				t.Fatalf("%s was not recognised", log.Name)
			}
			got := fmt.Sprintf("%s %s: %s\n%s", read.Agent, read.Session, read.Title, read.Markdown())
			if got != string(pair[1].Data) {
				t.Errorf("%s became\n%s", log.Name, got)
			}
		}
		if compacted := Compactions(log.Data) == 1; compacted != (log.Name == "gemini.jsonl") {
			t.Errorf("%s has %d compactions by Gemini CLI", log.Name, Compactions(log.Data))
		}
	}
}

func TestASummaryLosesItsScratchWork(t *testing.T) {
	got := Summary("<analysis>\nLet me think.\n</analysis>\n\n<summary>\nWe talked.\n</summary>")
	if got != "We talked." {
		t.Errorf("got %q", got)
	}
}

func TestATurnIsWrittenOnceItsStopHookIsRecorded(t *testing.T) {
	const start = `{"type":"hook.start","data":{"hookType":"agentStop"}}` + "\n"
	const end = `{"type":"hook.end","data":{"hookType":"agentStop"}}` + "\n"
	const reply = `{"type":"assistant.message","data":{"content":"Done."}}` + "\n"
	for log, want := range map[string]bool{
		"":                          false,
		reply:                       false,
		reply + start:               true,
		start + end + reply:         false,
		start + end + reply + start: true,
		reply + start[:50]:          false,
	} {
		if got := endsInStopHook([]byte(log)); got != want {
			t.Errorf("got %v for\n%s", got, log)
		}
	}
}
