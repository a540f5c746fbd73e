package settings

import "slices"

// A serverFile lists MCP servers in JSON, under one key.
type serverFile struct {
	name, key string
	flags     []string
}

type server struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

func (f serverFile) path() string { return f.name }

// with leaves an entry that is there as its owner wrote it, unless an actor is named.
func (f serverFile) with(text []byte, s setup) ([]byte, error) {
	return editJSON(text, func(top node) {
		servers := top.need(f.key, object)
		args := slices.Concat([]string{"mcp"}, f.flags, s.actorFlags())
		if !servers.get(program).exists() {
			servers.set(program, server{"stdio", program, args})
		} else if s.Actor != "" {
			servers.need(program, object).set("args", args)
		}
	})
}

func (f serverFile) without(text []byte) ([]byte, error) {
	return editJSON(text, func(top node) { removeServer(top, f.key) })
}

// removeServer takes poolgit out of the servers under a key, and reports whether the key went with it.
func removeServer(top node, key string) (emptied bool) {
	emptied = top.get(key).remove(program)
	if emptied {
		top.remove(key)
	}
	return emptied
}
