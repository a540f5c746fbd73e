package citation

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"poolgit/internal/plain"
)

// runnerFor returns the runner whose tasks a file defines, or none.
func runnerFor(name string) runner {
	if strings.Contains(name, "node_modules/") {
		return 0
	}
	base := strings.ToLower(path.Base(name))
	extension := path.Ext(base)
	switch {
	case base == "package.json":
		return runScript
	case base == "makefile" || base == "gnumakefile" || extension == ".mk" || strings.HasPrefix(base, "makefile."):
		return runMake
	case base == "justfile" || base == ".justfile" || extension == ".just":
		return runJust
	case strings.Contains(strings.ToLower(name), "taskfile") && (extension == ".yml" || extension == ".yaml"):
		return runTask
	case extension == ".toml" && (hasAnyPrefix(base, "mise.", ".mise.") || strings.Contains(name, "mise/")):
		return runMise
	case fileTask(name) != "":
		return runMise
	}
	return 0
}

// fileTask returns the task that a script in one of mise's folders is.
func fileTask(name string) string {
	for _, folder := range []string{"mise-tasks/", "mise/tasks/"} {
		if _, rest, found := strings.Cut(name, folder); found {
			rest = strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), "/_default")
			return strings.ReplaceAll(rest, "/", ":")
		}
	}
	return ""
}

// tasksOf lists the tasks that a file defines. A file that does not parse defines none, for its runner too.
func tasksOf(name string, data []byte) []string {
	data = plain.Decode(data)
	var file struct{ Scripts, Tasks map[string]any }
	switch runnerFor(name) {
	case runMake:
		return makeTargets(string(data))
	case runJust:
		return justRecipes(string(data))
	case runScript:
		_ = json.Unmarshal(data, &file)
		return slices.Sorted(maps.Keys(file.Scripts))
	case runTask:
		_ = yaml.Unmarshal(data, &file)
	case runMise:
		if task := fileTask(name); task != "" && path.Ext(name) != ".toml" {
			return []string{task, task + path.Ext(name)}
		}
		_ = toml.Unmarshal(data, &file)
	}
	tasks := slices.Collect(maps.Keys(file.Tasks))
	for _, task := range file.Tasks {
		tasks = append(tasks, aliasesOf(task)...)
	}
	slices.Sort(tasks)
	return tasks
}

func aliasesOf(task any) []string {
	settings, _ := task.(map[string]any)
	var aliases []string
	for _, value := range []any{settings["alias"], settings["aliases"]} {
		list, _ := value.([]any)
		for _, entry := range append(list, value) {
			if alias, ok := entry.(string); ok {
				aliases = append(aliases, alias)
			}
		}
	}
	return aliases
}

func makeTargets(source string) []string {
	var targets []string
	for line := range strings.Lines(source) {
		head, rest, isRule := strings.Cut(strings.ReplaceAll(line, `\:`, "\x00"), ":")
		assigns := strings.Contains(head, "=") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "=")
		if isRule && !assigns && line[0] != '\t' && !strings.Contains(head, "#") {
			targets = append(targets, strings.Fields(strings.ReplaceAll(head, "\x00", ":"))...)
		}
	}
	return targets
}

func justRecipes(source string) []string {
	var recipes []string
	for line := range strings.Lines(source) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n:@", r) })
		switch {
		case len(words) == 0 || !inName(line[0]) && line[0] != '@':
		case len(words) > 1 && (words[0] == "alias" || words[0] == "mod"):
			recipes = append(recipes, words[1])
		case strings.Contains(line, ":") && !strings.Contains(line, ":="):
			recipes = append(recipes, words[0])
		}
	}
	return recipes
}
