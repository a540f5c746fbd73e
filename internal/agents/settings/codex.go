package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// codexConfig is Codex's TOML file, in which the server has a table of its own.
type codexConfig struct{}

const (
	codexServers = "mcp_servers"
	codexTable   = codexServers + "." + program
)

func (codexConfig) path() string { return ".codex/config.toml" }

// noLoginShell is a line for the top of the file. Codex runs each command in a login shell, whose start-up files
// may set PATH afresh.
const noLoginShell = "allow_login_shell = false # keeps poolgit on PATH"

func (codexConfig) with(text []byte, s setup) ([]byte, error) {
	others, present, err := readTOML(text)
	if err != nil {
		return nil, err
	}
	if !present || s.Actor != "" {
		text, err = withCodexServer(text, present, s.actorFlags())
	}
	if _, chosen := others["allow_login_shell"]; err == nil && s.NoLoginShell && !chosen {
		text = append([]byte(noLoginShell+newline(text)), text...)
	}
	return text, err
}

// withCodexServer adds the server's table, or gives the one that is present new arguments.
func withCodexServer(text []byte, present bool, flags []string) ([]byte, error) {
	args, err := json.Marshal(append([]string{"mcp"}, flags...)) // TOML writes a list of strings as JSON does.
	if err != nil {
		return nil, err
	}
	end := newline(text)
	lines := slices.Collect(strings.Lines(string(text)))
	argsLine := "args = " + string(args) + end
	if present {
		for i, table := range tables(lines) {
			if key, _, _ := strings.Cut(lines[i], "="); table == codexTable && strings.TrimSpace(key) == "args" {
				lines[i] = argsLine
			}
		}
	} else {
		if len(lines) > 0 {
			lines = append(lines, end)
		}
		lines = append(lines, "["+codexTable+"]"+end, `command = "`+program+`"`+end, argsLine)
	}
	edited := strings.Join(lines, "")
	return checked(text, []byte(edited), strings.Contains(edited, argsLine), true)
}

func (codexConfig) without(text []byte) ([]byte, error) {
	text = bytes.Replace(text, []byte(noLoginShell+newline(text)), nil, 1)
	if _, present, err := readTOML(text); err != nil || !present {
		return text, err
	}
	var kept []string
	lines := slices.Collect(strings.Lines(string(text)))
	for i, table := range tables(lines) {
		switch line := strings.TrimSpace(lines[i]); {
		case !strings.HasPrefix(table+".", codexTable+".") || line == "" || line[0] == '#':
			kept = append(kept, lines[i])
		case line[0] == '[' && len(kept) > 0 && strings.TrimSpace(kept[len(kept)-1]) == "":
			kept = kept[:len(kept)-1]
		}
	}
	return checked(text, []byte(strings.Join(kept, "")), true, false)
}

// tables returns the name of the table that each line belongs to.
func tables(lines []string) []string {
	names := make([]string, len(lines))
	name := ""
	for i, line := range lines {
		if header, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
			header, _, _ = strings.Cut(header, "]")
			name = strings.NewReplacer(" ", "", `"`, "", "'", "").Replace(header)
		}
		names[i] = name
	}
	return names
}

// checked returns an edit made by lines, once the parser agrees that it did its job and no more.
func checked(text, edited []byte, done, wanted bool) ([]byte, error) {
	before, _, _ := readTOML(text) // The caller has read it.
	after, present, err := readTOML(edited)
	if err != nil || !done || present != wanted || !reflect.DeepEqual(before, after) {
		return nil, fmt.Errorf("its layout leaves no safe way to edit [%s]; edit that table by hand", codexTable)
	}
	return edited, nil
}

// readTOML returns all that the file sets but poolgit's server, and whether that is there.
func readTOML(text []byte) (others map[string]any, present bool, err error) {
	others = map[string]any{}
	if err := toml.Unmarshal(text, &others); err != nil {
		where := ""
		if located := new(toml.DecodeError); errors.As(err, &located) {
			line, _ := located.Position()
			where = fmt.Sprintf("line %d: ", line)
		}
		return nil, false, fmt.Errorf("it is not valid TOML (%s%s)", where, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if servers, ok := others[codexServers].(map[string]any); ok {
		_, present = servers[program]
		delete(servers, program)
		if len(servers) == 0 {
			delete(others, codexServers)
		}
	}
	return others, present, nil
}
