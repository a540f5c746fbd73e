package transcript

import (
	"bytes"
	"os"
	"time"
)

const (
	flushLimit = 2 * time.Second
	flushPause = 20 * time.Millisecond
	tailBytes  = 64 << 10
)

// AwaitTurn waits, for at most two seconds, until Copilot has written the last turn to its log. Copilot runs the
// Stop hook before it has written the last reply. The log is complete once it records the start of that hook.
func AwaitTurn(log string) {
	deadline := time.Now().Add(flushLimit)
	for !endsInStopHook(tail(log)) && time.Now().Before(deadline) {
		time.Sleep(flushPause)
	}
}

// endsInStopHook reports whether the last record of a Stop hook in a log is its start, and has been written whole.
func endsInStopHook(log []byte) bool {
	last := bytes.LastIndex(log, []byte(`"hookType":"agentStop"`))
	if last < 0 || !bytes.HasSuffix(log, []byte("\n")) {
		return false
	}
	line := log[bytes.LastIndexByte(log[:last], '\n')+1 : last]
	return bytes.Contains(line, []byte(`"type":"hook.start"`))
}

// tail returns the end of a file, or nothing if it cannot be read.
func tail(name string) []byte {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	end := make([]byte, tailBytes)
	n, _ := file.ReadAt(end, max(0, info.Size()-tailBytes))
	return end[:n]
}
