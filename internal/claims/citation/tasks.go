package citation

import (
	"slices"
	"strings"
)

// A runner is a program that runs tasks, or a set of them.
type runner uint8

const (
	runMake runner = 1 << iota
	runJust
	runMise
	runTask
	runScript // the scripts of package.json

	anyRunner = runMake | runJust | runMise | runTask | runScript
)

func runnerOf(program string) runner {
	switch program {
	case "make", "gmake":
		return runMake
	case "just":
		return runJust
	case "mise":
		return runMise
	case "task":
		return runTask
	case "npm", "pnpm", "yarn", "bun":
		return runScript
	}
	return 0
}

// tasksIn returns the tasks that one command runs.
func tasksIn(words []string) []target {
	at := slices.IndexFunc(words, func(word string) bool { return runnerOf(strings.TrimLeft(word, "(")) != 0 })
	if at < 0 {
		return nil
	}
	program := runnerOf(strings.TrimLeft(words[at], "("))
	var targets []target
	skip := false
	for _, word := range words[at+1:] {
		word = strings.Trim(word, `"')`)
		switch {
		case skip:
			skip = false
		case word == "--":
			return targets
		case takesValue(program, word):
			skip = true
		case strings.HasPrefix(word, "-") || strings.Contains(word, "=") || meansRun(program, word):
		case !isTaskName(word) || isBuiltIn(program, word) && !slices.Contains(words, "run"):
			return targets
		default:
			targets = append(targets, target{kind: Task, name: word, runner: program})
			if program != runMake && program != runTask { // The rest are the task's arguments.
				return targets
			}
		}
	}
	return targets
}

func takesValue(program runner, word string) bool {
	switch word {
	case "-C", "-f", "-F", "-d", "-t", "--filter", "--dir", "--cwd", "--cd", "--prefix", "--directory", "--file",
		"--justfile", "--taskfile", "--workspace":
		return true
	}
	return program == runScript && word == "workspace"
}

func meansRun(program runner, word string) bool {
	return program&(runMise|runScript) != 0 && (word == "run" || word == "run-script" || word == "r")
}

// isBuiltIn reports whether a word is a command of the program itself, which works without a task of that name.
func isBuiltIn(program runner, word string) bool {
	const commands = " add audit ci create dlx exec i init install link outdated" +
		" pack publish remove trust update upgrade use version x "
	return program&(runMise|runScript) != 0 && strings.Contains(commands, " "+word+" ")
}

func inTask(c byte) bool { return inName(c) || c == '-' || c == ':' || c == '.' || c == '/' }

func isTaskName(word string) bool {
	return word != "" && inName(word[0]) && !slices.ContainsFunc([]byte(word), func(c byte) bool { return !inTask(c) })
}

// matchesTask reports whether a definition serves for a cited task. It may be one of make's
// patterns, or be cited with the namespace under which its file is included.
func matchesTask(program runner, defined, cited string) bool {
	if before, after, pattern := strings.Cut(strings.ReplaceAll(defined, "*", "%"), "%"); pattern {
		return before+after != "" && strings.HasPrefix(cited, before) && strings.HasSuffix(cited, after)
	}
	return defined == cited || program&(runTask|runJust) != 0 && strings.HasSuffix(cited, ":"+defined)
}
