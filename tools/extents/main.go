// Command extents compares the definitions that poolgit finds with those of universal-ctags.
//
//	go run ./tools/extents [-v] FOLDER...
//
// A definition agrees if its name finds one that holds ctags' line and ends on ctags' last line. Where
// ctags gives no last line, that is the next line of the same indentation that closes a bracket.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/claims/definition"
)

// A tag is a definition as ctags gives it.
type tag struct {
	name, path, language, kind string
	line, end                  int
}

type tally struct{ tags, found, agreed int }

func main() {
	verbose := flag.Bool("v", false, "list each disagreement")
	flag.Parse()
	byFile, err := runCtags(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	tallies := map[string]tally{}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		data, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		all, parsed := definition.List(path, data)
		lines := strings.Split(string(data), "\n")
		for _, t := range byFile[path] {
			if mistaken(t, lines[t.line-1]) {
				continue
			}
			count := tallies[t.language]
			count.tags++
			d, found := holding(all, t)
			if found {
				count.found++
			}
			if found && endsWith(d, t, lines) {
				count.agreed++
			} else if *verbose {
				fmt.Printf("%s:%d-%d %s: parsed %t, ours %d-%d\n", path, t.line, t.end, t.name, parsed, d.Line, d.End)
			}
			tallies[t.language] = count
		}
	}
	for _, language := range slices.Sorted(maps.Keys(tallies)) {
		c := tallies[language]
		share := func(n int) float64 { return 100 * float64(n) / float64(c.tags) }
		fmt.Printf("%-12s %6d tags, %5.1f%% found, %5.1f%% agree\n", language, c.tags, share(c.found), share(c.agreed))
	}
}

// runCtags lists the functions, methods, types and constants in the folders, by file.
func runCtags(folders []string) (map[string][]tag, error) {
	args := []string{
		"-R", "-f", "-", "--excmd=number", "--fields=knel", "--extras=-{anonymous}", "--map-TypeScript=+.tsx",
		"--exclude=dist", "--exclude=*.min.js",
		"--languages=Go,Python,JavaScript,TypeScript,Rust,Java,C#,Ruby,C,C++,Sh",
		"--kinds-Go=fctsia", "--kinds-Python=cfm", "--kinds-JavaScript=fcmg", "--kinds-TypeScript=fcigmaG",
		"--kinds-Rust=sifgtvMP", "--kinds-Java=cgima", "--kinds-C#=cgimsp", "--kinds-Ruby=cfmS",
		"--kinds-C=dfgstu", "--kinds-C++=cdfgstu", "--kinds-Sh=f",
	}
	out, err := exec.Command("ctags", append(args, folders...)...).Output()
	byFile := map[string][]tag{}
	for line := range strings.Lines(string(out)) {
		parts := strings.Split(strings.TrimSpace(line), "\t")
		t := tag{name: parts[0], path: parts[1], kind: parts[3]}
		for _, field := range parts[2:] {
			key, value, _ := strings.Cut(field, ":")
			number, _ := strconv.Atoi(value) // It is zero for the fields that are no numbers.
			switch key {
			case "line":
				t.line = number
			case "end":
				t.end = number
			case "language":
				t.language = value
			}
		}
		if definition.Known(t.path) {
			byFile[t.path] = append(byFile[t.path], t)
		}
	}
	return byFile, err
}

// mistaken reports whether ctags has taken something else for a definition.
func mistaken(t tag, line string) bool {
	switch t.language {
	case "Sh": // list=()
		return strings.HasSuffix(t.name, "=")
	case "TypeScript": // import { type Name }
		return t.kind == "a" && !strings.Contains(line, "=") && !strings.Contains(line, "<")
	case "JavaScript": // Any variable or property that holds an object.
		return t.kind == "c" && !strings.Contains(line, "class ") && !strings.Contains(line, "function")
	}
	return false
}

// holding returns the innermost definition of the tag's name that holds its line.
func holding(all []definition.Definition, t tag) (definition.Definition, bool) {
	for _, d := range slices.Backward(all) {
		if d.Line <= t.line && t.line <= d.End && definition.Find([]definition.Definition{d}, t.name) != nil {
			return d, true
		}
	}
	return definition.Definition{}, false
}

func endsWith(d definition.Definition, t tag, lines []string) bool {
	if t.end > 0 {
		return d.End == t.end
	}
	margin := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	own := margin(lines[t.line-1])
	end := t.line
	opens := strings.HasSuffix(strings.TrimSpace(lines[t.line-1]), "{")
	for i := t.line; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		switch {
		case opens && margin(lines[i]) == own && strings.HasPrefix(text, "}") && !strings.HasSuffix(text, "{"):
			return d.End == i+1
		case opens || text == "" || text[0] == '#' || strings.HasPrefix(text, "//"):
		case margin(lines[i]) > own, margin(lines[i]) == own && continues(text):
			end = i + 1
		default:
			return d.End == end
		}
	}
	return d.End == end
}

func continues(line string) bool { return strings.ContainsAny(line[:1], "{})]>") || line == "where" }
