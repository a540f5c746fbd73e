package settings

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"poolgit/internal/agents"
)

var layouts = []string{
	"",
	`{"a":1}`,
	"{\n    \"a\": [1, 2.50],\n    \"b\": \"<\\u00e9>\"\n}\n",
	"{\r\n\t\"a\": 1\r\n}\r\n",
	"// top\n{\n  // one\n  \"a\": 1, // two\n}\n",
	"{\n  \"a\": 1 // last\n}",
	"{\n  \"mcpServers\": {\n    \"other\": {\"command\": \"x\"}\n  },\n  \"servers\": {\n    // none yet\n  }\n}\n",
	"{\n  \"version\": 1,\n  \"hooks\": {\n    \"PostToolUse\": [\n      {\"matcher\": \"Edit\", \"hooks\": [{\"command\": \"fmt\"}]}\n    ]\n  }\n}\n",
}

func jsonFiles() (files []file) {
	for _, agent := range agents.All {
		for _, f := range filesOf(agent) {
			if strings.HasSuffix(f.path(), ".json") {
				files = append(files, f)
			}
		}
	}
	return files
}

// installTwice returns the text with poolgit in it, and fails if a second run changes that.
func installTwice(t *testing.T, f file, text string, flags ...string) ([]byte, error) {
	t.Helper()
	once, err := f.with([]byte(text), flags)
	if err != nil {
		return nil, err
	}
	if twice, err := f.with(bytes.Clone(once), flags); err != nil || !bytes.Equal(once, twice) {
		t.Fatalf("%s: a second run turned\n%s\ninto\n%s\n(%v)", f.path(), once, twice, err)
	}
	return once, nil
}

func TestUninstallRestoresEveryByte(t *testing.T) {
	for _, f := range jsonFiles() {
		for _, text := range layouts {
			installed, err := installTwice(t, f, text)
			if err != nil || !bytes.Contains(installed, []byte(program)) || json.Valid([]byte(text)) && !json.Valid(installed) {
				t.Fatalf("%s: %q became %q (%v)", f.path(), text, installed, err)
			}
			restored, err := f.without(installed)
			if h, ok := f.(hookFile); ok && !h.grouped && text != "" && !strings.Contains(text, "version") {
				continue // the version that the agent needs stays
			}
			if err != nil || string(restored) != text {
				t.Errorf("%s: %q came back as %q (%v)", f.path(), text, restored, err)
			}
		}
	}
}

func TestAnActorReplacesTheOneBefore(t *testing.T) {
	for _, f := range append(jsonFiles(), codexConfig{}) {
		first, _ := installTwice(t, f, "", "--actor", "writer")
		kept, _ := installTwice(t, f, string(first))
		second, _ := installTwice(t, f, string(first), "--actor", "reviewer")
		if !bytes.Equal(kept, first) || string(second) != strings.ReplaceAll(string(first), "writer", "reviewer") {
			t.Errorf("%s:\n%s\nbecame\n%s", f.path(), first, second)
		}
	}
}

func TestCodexConfig(t *testing.T) {
	for _, text := range []string{"", "# mine\nmodel = \"m\"\n", "[mcp_servers.other]\r\ncommand = \"x\" # why\r\n"} {
		installed, err := installTwice(t, codexConfig{}, text)
		if _, present, _ := readTOML(installed); err != nil || !present {
			t.Fatalf("%q became %q (%v)", text, installed, err)
		}
		if restored, err := (codexConfig{}).without(installed); err != nil || string(restored) != text {
			t.Errorf("%q came back as %q (%v)", text, restored, err)
		}
	}
	for _, text := range []string{"model = ", "mcp_servers = { other = { command = \"x\" } }\n"} {
		if got, err := (codexConfig{}).with([]byte(text), nil); err == nil {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func FuzzJSON(f *testing.F) {
	for _, text := range layouts {
		f.Add(text)
	}
	f.Add("{\"hooks\":{\"x\":[1 // a\n,/* b */{\"command\":\"poolgit agent hook\"}]}}")
	files := jsonFiles()
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range files {
			installed, err := installTwice(t, file, text)
			if err != nil {
				continue
			}
			restored, err := file.without(installed)
			if _, invalid := hujson.Parse(restored); err != nil || len(restored) > 0 && invalid != nil {
				t.Errorf("%s: %q came back as %q (%v)", file.path(), text, restored, err)
			}
		}
	})
}
