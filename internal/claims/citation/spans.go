package citation

import (
	"path"
	"slices"
	"strings"

	"poolgit/internal/item"
)

// targetsOf returns what a piece of code may cite. It guesses generously, since a guess that never
// resolved raises no alarm.
func targetsOf(span item.Span) []target {
	if span.InBlock {
		if !isCommand(span) {
			return nil
		}
		return commandTargets(span.Text)
	}
	targets := commandTargets(span.Text)
	single := !strings.Contains(span.Text, " ")
	if single && strings.ContainsAny(span.Text, "-:") && isTaskName(span.Text) {
		targets = append(targets, target{kind: Task, name: span.Text, runner: anyRunner})
	}
	for word := range strings.FieldsSeq(span.Text) {
		if strings.Contains(word, "://") {
			continue
		}
		if _, member, isPath := cutPath(word); isPath {
			word = member
		}
		targets = append(targets, namesIn(word, single)...)
	}
	return targets
}

// isCommand reports whether a line of a block is something to type in a shell.
func isCommand(line item.Span) bool {
	prompted := strings.HasPrefix(line.Text, "$ ")
	switch line.Language {
	case "sh", "bash", "shell", "zsh", "fish", "powershell", "pwsh", "ps1", "bat", "cmd":
		return true
	case "", "text", "txt", "console", "shell-session", "shellsession", "sh-session", "terminal":
		program, _, _ := strings.Cut(line.Text, " ")
		return prompted || runnerOf(program) != 0 || strings.HasPrefix(program, "./")
	}
	return false
}

// commandTargets returns the tasks and the paths of a command line.
func commandTargets(line string) []target {
	line, _, _ = strings.Cut(" "+line, " #")
	var targets []target
	for command := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune("&|;", r) }) {
		words := strings.Fields(command)
		targets = append(targets, tasksIn(words)...)
		for _, word := range words {
			if name, _, isPath := cutPath(word); isPath && name != "" {
				targets = append(targets, target{kind: Path, name: name})
			}
		}
	}
	return targets
}

// cutPath reads a word as a path, less what follows the file's name as in "auth.go:12" or
// "auth.py::parse". Of a pattern it keeps the folder that is spelt out, which may be none.
func cutPath(word string) (name, member string, isPath bool) {
	if strings.Contains(word, "://") {
		return "", "", false
	}
	word = word[strings.LastIndexByte(word, '=')+1:]
	word = strings.TrimRight(strings.TrimLeft(word, `"'(@`), `"'),`)
	word = strings.ReplaceAll(word, `\`, "/")
	name = word
	if at := strings.IndexAny(word, ":#"); at >= 0 {
		name, member = word[:at], word[at+1:]
	}
	if !strings.Contains(name, "/") && !isFileName(name) {
		return "", "", false
	}
	if at := strings.IndexAny(strings.ReplaceAll(name, "...", "***"), "*?<{$"); at >= 0 {
		name = name[:strings.LastIndexByte(name[:at], '/')+1]
	}
	// What begins with a slash is far more often a route or a command than a path from the root.
	if strings.Trim(name, "./") == "" || strings.ContainsAny(name[:1], "/~-") {
		name = ""
	}
	return name, member, true
}

const extensions = " adoc astro bash bat bazel bzl c cc cfg cjs clj cmake conf cpp cs csproj css csv cts cue dart" +
	" env erb erl ex exs fs gemspec go gradle graphql h hcl hpp hs htm html ini ipynb java jl js json json5 jsonc" +
	" jsonl jsx kt kts lock lua m markdown md mdc mdx mjs mk ml mod mts nix php pl png properties proto ps1 py pyi" +
	" r rake rb rs rst scala scss sh sln sql sum svelte svg swift tf tmpl toml tpl ts tsx txt vue xml yaml yml zig "

func isFileName(word string) bool {
	if slices.Contains([]string{"Makefile", "Dockerfile", "Justfile", "justfile", "Gemfile", "Rakefile"}, word) {
		return true
	}
	dotfile := strings.HasPrefix(word, ".") && !strings.Contains(word, "(")
	return dotfile || strings.Contains(extensions, " "+strings.TrimPrefix(path.Ext(word), ".")+" ")
}

// namesIn returns the names in one word of a span. An ordinary word counts only if it is all that the span holds.
func namesIn(word string, alone bool) []target {
	var targets []target
	for start, name := range names([]byte(word)) {
		end := start + len(name)
		flag := start > 0 && word[start-1] == '-' || strings.HasPrefix(word[end:], "-")
		if !flag && (distinctive(string(name)) || alone && !strings.ContainsAny(word[:start], `(<[{='"`)) {
			targets = append(targets, target{kind: Name, name: string(name)})
		}
	}
	return targets
}

// distinctive reports whether a name is made of several words, and so is not likely to occur by chance.
func distinctive(name string) bool {
	if strings.Contains(strings.Trim(name, "_"), "_") {
		return true
	}
	return name != strings.ToUpper(name) && name[1:] != strings.ToLower(name[1:])
}
