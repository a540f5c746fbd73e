package conversation

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"poolgit/internal/standing"
)

// relyLabel matches a line that presents an item as one to rely on: in a slice, from `search`, or from `show`.
// One of its groups is the item's path.
var relyLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:### \[RELY\]|rely ) [^:]*: (.+?)(?: — .*)?$|^(\S.*): canonical, rely \(`)
})

// fetchedItems returns the paths of the items that the agent was told to rely on when it called poolgit itself,
// as a command or over MCP. Cursor does not put the server's name in that of a tool.
func (e *event) fetchedItems() []string {
	const program = "poolgit"
	calledPool := strings.Contains(e.Tool, program) || strings.HasPrefix(e.Tool, "MCP:") ||
		bytes.Contains(e.ToolInput, []byte(program))
	if !calledPool {
		return nil
	}
	var paths []string
	for _, output := range []json.RawMessage{e.ToolOutput, e.CursorOutput, e.CopilotOutput} {
		paths = append(paths, reliedOnIn(string(output))...)
	}
	return paths
}

// reliedOnIn returns the paths of the reliable items in a tool's output. Each agent wraps that output in JSON
// of its own, and the text within may be JSON again.
func reliedOnIn(output any) (paths []string) {
	switch output := output.(type) {
	case []any:
		for _, part := range output {
			paths = append(paths, reliedOnIn(part)...)
		}
	case map[string]any:
		if path, isItem := output["path"].(string); isItem && output["reliance"] == string(standing.Rely) {
			return []string{path}
		}
		for _, part := range output {
			paths = append(paths, reliedOnIn(part)...)
		}
	case string:
		var decoded any
		if json.Unmarshal([]byte(output), &decoded) == nil {
			return reliedOnIn(decoded)
		}
		for line := range strings.Lines(output) {
			if match := relyLabel().FindStringSubmatch(strings.TrimRight(line, "\r\n")); match != nil {
				paths = append(paths, match[1]+match[2])
			}
		}
	}
	return paths
}
