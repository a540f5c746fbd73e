package settings

import (
	"bytes"
	_ "embed" // The plugin's source is embedded.
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// opencodeConfig is opencode's JSON file, which has a form of its own for a server.
type opencodeConfig struct{}

// opencodeSchema is what opencode would write into a file that names no schema.
const opencodeSchema = "https://opencode.ai/config.json"

type opencodeServer struct {
	Type    string   `json:"type"`
	Command []string `json:"command"`
}

func (opencodeConfig) path() string { return "opencode.json" }

func (opencodeConfig) with(text []byte, s setup) ([]byte, error) {
	return editJSON(text, func(top node) {
		if len(top.children()) == 0 {
			top.set("$schema", opencodeSchema)
		}
		servers := top.need("mcp", object)
		command := slices.Concat([]string{program, "mcp"}, s.actorFlags())
		if !servers.get(program).exists() {
			servers.set(program, opencodeServer{"local", command})
		} else if s.Actor != "" {
			servers.need(program, object).set("command", command)
		}
	})
}

func (opencodeConfig) without(text []byte) ([]byte, error) {
	return editJSON(text, func(top node) {
		emptied := removeServer(top, "mcp")
		if emptied && len(top.children()) == 1 {
			top.remove("$schema")
		}
	})
}

// opencodePlugin is the script that passes opencode's events to the hook, since opencode runs no commands for them.
// The whole file is poolgit's.
type opencodePlugin struct{}

//go:embed opencode.js
var pluginSource string

const (
	pluginMark  = "// Written by `poolgit agent install opencode`"
	pluginFlags = "const flags = "
)

func (opencodePlugin) path() string { return ".opencode/plugins/poolgit.js" }

func (opencodePlugin) with(text []byte, s setup) ([]byte, error) {
	if len(text) > 0 && !bytes.HasPrefix(text, []byte(pluginMark)) {
		return nil, errors.New("it was not written by poolgit; give it another name")
	}
	flags, err := json.Marshal(append([]string{}, s.actorFlags()...))
	source := strings.Replace(pluginSource, pluginFlags+"[]", pluginFlags+string(flags), 1)
	source = strings.ReplaceAll(source, "\r\n", "\n")
	return []byte(strings.ReplaceAll(source, "\n", newline(text))), err
}

func (opencodePlugin) without(text []byte) ([]byte, error) {
	if bytes.HasPrefix(text, []byte(pluginMark)) {
		return nil, nil
	}
	return text, nil
}

func (opencodePlugin) installed(text []byte) (command string) {
	if !bytes.HasPrefix(text, []byte(pluginMark)) {
		return ""
	}
	_, rest, _ := bytes.Cut(text, []byte(pluginFlags))
	var flags []string
	_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&flags) // What is no list of flags names no actor.
	command = program + hookWords
	for _, flag := range flags {
		command += " " + plain.Arg(flag)
	}
	return command
}
