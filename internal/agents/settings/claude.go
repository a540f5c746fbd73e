package settings

import "encoding/json"

// claudeSettings is a settings file of Claude Code. Beside the hooks, it holds the switch for Claude Code's own
// memory, which is injected into every conversation and has passed no gate.
type claudeSettings struct{ hookFile }

const (
	memoryKey = "autoMemoryEnabled"
	// restoreKey holds the value that the file's owner had given memoryKey, if any, for uninstalling to put back.
	restoreKey = "poolgitRestoresAutoMemoryEnabled"
)

func (f claudeSettings) with(text []byte, s setup) ([]byte, error) {
	text, err := editJSON(text, func(top node) {
		owners := ownersMemory(top)
		if s.KeepMemory && string(owners) != "false" {
			restoreMemory(top)
			return
		}
		top.set(memoryKey, false)
		if owners != nil {
			top.set(restoreKey, owners)
		}
	})
	if err != nil {
		return nil, err
	}
	return f.hookFile.with(text, s)
}

func (f claudeSettings) without(text []byte) ([]byte, error) {
	text, err := editJSON(text, restoreMemory)
	if err != nil {
		return nil, err
	}
	return f.hookFile.without(text)
}

// ownersMemory returns the value that the file's owner gave the switch, or nil if they gave it none.
func ownersMemory(top node) json.RawMessage {
	value := top.get(memoryKey).literal()
	// The releases that left the switch alone did not register this event either.
	_, handler := ownHandler(top.get("hooks").get("SubagentStart"))
	if string(value) == "false" && handler.exists() {
		return top.get(restoreKey).literal()
	}
	return value
}

func restoreMemory(top node) {
	if owners := ownersMemory(top); owners != nil {
		top.set(memoryKey, owners)
	} else {
		top.remove(memoryKey)
	}
	top.remove(restoreKey)
}
