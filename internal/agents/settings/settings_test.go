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
	`{"autoMemoryEnabled": true}`,
	`{"autoMemoryEnabled": false, "a": 1}`,
	"{\n  \"mcpServers\": {\n    \"other\": {\"command\": \"x\"}\n  },\n" +
		"  \"servers\": {\n    // none yet\n  }\n}\n",
	"{\n  \"version\": 1,\n  \"hooks\": {\n    \"PostToolUse\": [\n" +
		"      {\"matcher\": \"Edit\", \"hooks\": [{\"command\": \"fmt\"}]}\n    ]\n  }\n}\n",
}

func jsonFiles() (files []file) {
	for _, agent := range agents.Connectable {
		for _, f := range filesOf(agent) {
			if strings.HasSuffix(f.path(), ".json") {
				files = append(files, f)
			}
		}
	}
	return files
}

// installTwice returns the text with poolgit in it, and fails if a second run changes that.
func installTwice(t *testing.T, f file, text string, options Options) ([]byte, error) {
	t.Helper()
	s := setup{Options: options, agent: agents.Claude}
	if hooks, ok := f.(hooked); ok {
		s.present = hooks.installed([]byte(text))
	}
	once, err := f.with([]byte(text), s)
	if err != nil {
		return nil, err
	}
	if twice, err := f.with(bytes.Clone(once), s); err != nil || !bytes.Equal(once, twice) {
		t.Fatalf("%s: a second run turned\n%s\ninto\n%s\n(%v)", f.path(), once, twice, err)
	}
	return once, nil
}

func TestUninstallRestoresEveryByte(t *testing.T) {
	for _, f := range jsonFiles() {
		for _, text := range layouts {
			installed, err := installTwice(t, f, text, Options{})
			broken := json.Valid([]byte(text)) && !json.Valid(installed)
			if err != nil || !bytes.Contains(installed, []byte(program)) || broken {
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
	for _, f := range append(jsonFiles(), codexConfig{}, opencodePlugin{}) {
		first, _ := installTwice(t, f, "", Options{Actor: "writer"})
		kept, _ := installTwice(t, f, string(first), Options{})
		second, _ := installTwice(t, f, string(first), Options{Actor: "reviewer"})
		if !bytes.Equal(kept, first) || string(second) != strings.ReplaceAll(string(first), "writer", "reviewer") {
			t.Errorf("%s:\n%s\nbecame\n%s", f.path(), first, second)
		}
	}
}

func TestKeepingTheMemoryLeavesItAsItsOwnerHadIt(t *testing.T) {
	f := filesOf(agents.Claude)[1]
	for _, text := range []string{`{"a": 1}`, `{"autoMemoryEnabled": true}`, `{"autoMemoryEnabled": false}`} {
		off, _ := installTwice(t, f, text, Options{})
		if got := string(readJSON(off).get(memoryKey).literal()); got != "false" {
			t.Errorf("%s: the memory is %q after installing", text, got)
		}
		for _, before := range []string{text, string(off)} {
			kept, _ := installTwice(t, f, before, Options{KeepMemory: true})
			want := readJSON([]byte(text)).get(memoryKey).literal()
			if got := readJSON(kept).get(memoryKey).literal(); !bytes.Equal(got, want) {
				t.Errorf("%s became %s", before, kept)
			}
			if restored, _ := f.without(kept); string(restored) != text {
				t.Errorf("%s came back as %s", text, restored)
			}
		}
	}
}

func TestCodexConfig(t *testing.T) {
	for _, text := range []string{
		"", "# mine\nmodel = \"m\"\n", "[mcp_servers.other]\r\ncommand = \"x\" # why\r\n", "allow_login_shell = true\n",
	} {
		installed, err := installTwice(t, codexConfig{}, text, Options{NoLoginShell: true})
		if _, present, _ := readTOML(installed); err != nil || !present {
			t.Fatalf("%q became %q (%v)", text, installed, err)
		}
		if restored, err := (codexConfig{}).without(installed); err != nil || string(restored) != text {
			t.Errorf("%q came back as %q (%v)", text, restored, err)
		}
	}
	for _, text := range []string{"model = ", "mcp_servers = { other = { command = \"x\" } }\n"} {
		if got, err := (codexConfig{}).with([]byte(text), setup{}); err == nil {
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
			installed, err := installTwice(t, file, text, Options{})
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
