package conversation

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// maxPaths is how many paths of one event are looked at.
const maxPaths = 200

// A toolUse is what a tool does to files, as far as its input says.
type toolUse struct {
	paths  []string // absolute
	edited []string // those of them that it may have changed
	script script   // nil unless it runs a shell command
}

// readToolUse reads a tool's input in any agent's spelling. Input of an unknown shape names no file.
func readToolUse(e *event) toolUse {
	input := toolInput(e.ToolInput)
	here, _ := filepath.Abs(e.dir()) // Without a current folder no repository is found either.
	at := call{dir: here}
	at.dir = at.file(cmp.Or(input.text("workdir"), input.text("working_directory"), input.text("cwd")))

	var use toolUse
	for _, key := range []string{
		"file_path", "filePath", "notebook_path", "absolute_path", "target_file",
		"path", "dir_path", "paths", "filePaths",
	} {
		for _, name := range input.list(key) {
			use.add(at.file(name), edits(e.Tool, input))
		}
	}
	for _, key := range []string{"command", "cmd", "patchText", "patch", "input"} {
		words := input.list(key)
		text := strings.Join(words, "\n")
		switch {
		case strings.Contains(text, "*** Begin Patch"):
			for _, name := range patchedFiles(text) {
				use.add(at.file(name), true)
			}
		case len(words) > 0 && (key == "command" || key == "cmd"):
			use.script = readScript(commandLine(words), at.dir, 0)
			use.addScript()
		}
	}
	return use
}

// toolFields are the fields of a tool's input.
type toolFields map[string]any

// toolInput decodes an object, an object within a string, or a string that is a bare patch or command.
func toolInput(raw json.RawMessage) toolFields {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		raw = []byte(text)
	}
	var input toolFields
	if json.Unmarshal(raw, &input) != nil {
		return toolFields{"command": text}
	}
	return input
}

func (f toolFields) text(key string) string {
	text, _ := f[key].(string)
	return text
}

// list returns the strings under a key, which may hold one or many.
func (f toolFields) list(key string) []string {
	texts := []string{f.text(key)}
	values, _ := f[key].([]any)
	for _, value := range values {
		text, _ := value.(string)
		texts = append(texts, text)
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// commandLine returns a command that is given as one line or as a list of arguments.
func commandLine(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	return strings.Join(quoted, " ")
}

// edits reports whether a tool changes the files that it names. The agents' tools have many names, but all of
// those that write have one of these words in theirs.
func edits(tool string, input toolFields) bool {
	name := plain.Fold(tool)
	verbs := []string{"edit", "write", "replace", "create", "patch", "delete", "move", "insert"}
	return input["new_string"] != nil ||
		slices.ContainsFunc(verbs, func(verb string) bool { return strings.Contains(name, plain.Fold(verb)) })
}

func patchedFiles(patch string) []string {
	var names []string
	for line := range strings.Lines(patch) {
		for _, header := range []string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "} {
			if name, ok := strings.CutPrefix(line, header); ok {
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	return names
}

func (u *toolUse) add(path string, edited bool) {
	if len(u.paths) >= maxPaths || strings.Contains(path, unknown) {
		return
	}
	u.paths = append(u.paths, path)
	if edited {
		u.edited = append(u.edited, path)
	}
}

// addScript adds the files that a shell command names.
func (u *toolUse) addScript() {
	for _, c := range u.script {
		for _, name := range c.written {
			u.add(c.file(name), true)
		}
		for _, word := range slices.Concat(c.words, c.read) {
			for _, path := range c.pathsIn(word) {
				u.add(path, c.changesFiles())
			}
		}
	}
}

// pathsIn returns the paths that one word of a call stands for.
func (c call) pathsIn(word string) []string {
	if _, value, isOption := strings.Cut(word, "="); isOption {
		word = value
	}
	word = withoutPosition(strings.TrimSuffix(word, "/..."))
	if word == "" || word == "." || word[0] == '-' || len(word) > maxName {
		return nil
	}
	path := c.file(word)
	if info, err := os.Stat(path); err == nil {
		// In "go test" and "npm run build" a word is a folder's name only by chance.
		if info.IsDir() && !strings.Contains(word, "/") && !c.takesFolders() {
			return nil
		}
		return []string{path}
	}
	if strings.Contains(word, "*") && strings.Count(word, "*") <= 2 {
		matches, _ := filepath.Glob(path) // A word that is no pattern matches nothing.
		return matches
	}
	if c.changesFiles() && strings.ContainsAny(word, "./") && !strings.ContainsAny(word, " \n") {
		return []string{path} // The file is yet to be made, or is gone.
	}
	return nil
}

func (c call) runs(programs ...string) bool {
	return len(c.words) > 0 && slices.Contains(programs, programOf(c.words[0]))
}

func (c call) takesFolders() bool {
	return c.runs("cd", "pushd", "ls", "tree", "find", "fd", "rg", "grep") || c.changesFiles()
}

// changesFiles reports whether a call is one of the usual ways to change the files that it names.
func (c call) changesFiles() bool {
	inPlace := func(word string) bool {
		return strings.HasPrefix(word, "-i") || strings.HasPrefix(word, "-pi") || word == "--in-place"
	}
	switch {
	case c.runs("sed", "perl"):
		return slices.ContainsFunc(c.words, inPlace)
	case c.runs("git"):
		return len(c.words) > 1 && (c.words[1] == "mv" || c.words[1] == "rm")
	}
	return c.runs("rm", "mv", "cp", "tee", "touch", "mkdir")
}
