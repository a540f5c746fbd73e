package conversation

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/agents/transcript"
	"poolgit/internal/git"
	"poolgit/internal/view"
)

const (
	maxName = 1024 // in bytes; a longer word is no path
	// maxAlike is how many files a part of a path may fit. A name that fits more, such as index.ts, says too little.
	maxAlike = 5
)

// wordsOf returns what a person asked in a prompt. An agent also sends the notice of a finished
// background task as a prompt, in an element such as <task-notification>, and that asks nothing.
func wordsOf(prompt string) string {
	tag, _, _ := strings.Cut(strings.TrimSpace(prompt), ">")
	if strings.HasPrefix(tag, "<") && strings.HasSuffix(tag, "notification") {
		return ""
	}
	return transcript.WithoutRecalls(prompt[:min(len(prompt), view.MaxQuery)])
}

// namedPaths returns the files and folders that a prompt names, as absolute paths. The end of a path
// is enough if complete is set, which costs a listing of the repository's files.
func namedPaths(repo *git.Repo, prompt string, complete bool) []string {
	var paths, unknown []string
	for _, name := range pathLike(prompt) {
		if file := cmp.Or(existing(repo, name), behindPrefix(repo, name)); file != "" {
			paths = append(paths, file)
		} else if strings.ContainsAny(name, "/.") {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == 0 || !complete {
		return paths
	}
	files, _ := repo.TrackedFiles() // Without the list, a name is taken as it is written.
	for _, name := range unknown {
		for _, found := range completions(files, name) {
			paths = append(paths, repo.File(found))
		}
	}
	return paths
}

// pathLike returns the words and quoted phrases of a prompt that could be paths.
func pathLike(prompt string) []string {
	around := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`\"',;<>|「」、。", r) }
	// In Japanese or Chinese no space ends a path, and in a Markdown link a bracket does.
	unspaced := func(r rune) bool { return around(r) || r > unicode.MaxASCII || strings.ContainsRune("[]()", r) }
	quote := func(r rune) bool { return r == '`' || r == '"' || r == '\n' }
	var names []string
	for _, ends := range []func(rune) bool{around, unspaced, quote} {
		for word := range strings.FieldsFuncSeq(prompt, ends) {
			if name := asPath(word); name != "" && len(names) < maxPaths && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// asPath returns a word without the marks around a path, or nothing if it cannot be one.
func asPath(word string) string {
	word, mentioned := strings.CutPrefix(strings.TrimLeft(word, "(*"), "@")
	word = strings.TrimPrefix(word, "file://")
	if len(word) > maxName || strings.Contains(word, "://") {
		return ""
	}
	word = strings.ReplaceAll(withoutPosition(strings.TrimRight(word, ".:!?)*")), `\`, "/")
	named := strings.HasSuffix(word, "file") // as are Makefile and Dockerfile
	if !mentioned && !named && !strings.ContainsAny(word, "/.") || strings.Trim(word, "./") == "" {
		return ""
	}
	return word
}

// withoutPosition cuts the line, the anchor or the test's name from such as a.go:12, a.md#L3 and a.py::test.
func withoutPosition(word string) string {
	volume := len(filepath.VolumeName(word))
	if at := strings.IndexByte(word[volume:], ':'); at > 0 {
		word = word[:volume+at]
	}
	if at := strings.LastIndexByte(word, '#'); at > 0 && !strings.Contains(word[at:], "/") {
		word = word[:at]
	}
	return word
}

// existing returns the file that a name means from the current folder or from the root, if there is one.
func existing(repo *git.Repo, name string) string {
	for _, file := range []string{repo.File(path.Join(repo.Prefix, name)), repo.File(name), name} {
		if _, err := os.Lstat(file); err == nil && filepath.IsAbs(file) {
			return file
		}
	}
	return ""
}

// behindPrefix returns the file that a pasted diff names after a/ or b/, or that a log from another machine
// names by its path there. In the second case a folder must fit too, since a file's name alone says too little.
func behindPrefix(repo *git.Repo, name string) string {
	first, rest, _ := strings.Cut(name, "/")
	inDiff := first == "a" || first == "b"
	for inDiff || first == "" && strings.Contains(rest, "/") {
		if info, err := os.Lstat(repo.File(rest)); err == nil && !info.IsDir() {
			return repo.File(rest)
		}
		_, rest, _ = strings.Cut(rest, "/")
		inDiff = false
	}
	return ""
}

// completions returns the paths that a name may mean though nothing has it: the files and folders that
// end with it, or else a file that is yet to be made.
func completions(files []string, name string) []string {
	name = strings.Trim(path.Clean(name), "/")
	found := endingWith(files, name)
	dir, base := path.Split(name)
	if len(found) == 0 && dir != "" && !strings.Contains(name, " ") {
		for _, folder := range endingWith(files, path.Clean(dir)) {
			found = append(found, path.Join(folder, base))
		}
		if len(found) == 0 && path.Ext(base) != "" {
			found = []string{name}
		}
	}
	if len(found) > maxAlike {
		return nil
	}
	return found
}

// endingWith returns the files, and the folders above them, whose paths end with a name.
// It stops at one more than maxAlike.
func endingWith(files []string, name string) []string {
	var found []string
	for _, file := range files {
		if !strings.Contains(file, name) {
			continue
		}
		at := strings.LastIndex("/"+file+"/", "/"+name+"/")
		if at >= 0 && len(found) <= maxAlike && !slices.Contains(found, file[:at+len(name)]) {
			found = append(found, file[:at+len(name)])
		}
	}
	return found
}
