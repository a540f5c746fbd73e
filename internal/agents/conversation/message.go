package conversation

import (
	"io"
	"os"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
)

// carriesWarrant reports whether the commit's message has a Warrant or a Ratifies line. A message that comes from
// a variable, another command, standard input or a file may have been written anywhere in the script.
func (c commitCall) carriesWarrant(s script) bool {
	texts, files := c.messageParts()
	indirect := len(files) > 0 || strings.Contains(strings.Join(c.words, ""), unknown)
	if indirect {
		files = append(files, s.filesPrinted()...)
		texts = append(texts, s.textsFor(files)...)
	}
	for _, file := range files {
		texts = append(texts, messageIn(file))
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		// In printf, echo -e and $'...' a line ends with these two characters.
		text = strings.NewReplacer(`\n`, "\n", unknown, "text", "%s", "text").Replace(text)
		warrant := provenance.ParseMessage("Subject\n\n" + text)
		return warrant.Valid() || len(warrant.Ratifies) > 0
	})
}

// messageParts returns the texts and the files that the options of a commit put in its message.
func (c commitCall) messageParts() (texts, files []string) {
	for i, word := range c.words {
		name, value := splitOption(word)
		if value == "" && i+1 < len(c.words) {
			value = c.words[i+1]
		}
		switch name {
		case "-m", "--message":
			texts = append(texts, value)
		case "--trailer":
			texts = append(texts, value, strings.Replace(value, "=", ": ", 1))
		case "-F", "--file":
			files = append(files, c.file(value))
		}
	}
	return texts, files
}

// splitOption returns an option's name, and its value if that is in the same word.
// Of a run of short options, such as -am, it returns the one that takes a message or a file.
func splitOption(word string) (name, value string) {
	if strings.HasPrefix(word, "--") {
		name, value, _ = strings.Cut(word, "=")
		return name, value
	}
	if at := strings.IndexAny(word, "mF"); at > 0 && word[0] == '-' {
		return "-" + word[at:at+1], word[at+1:]
	}
	return "", ""
}

// textsFor returns the texts of a script, except those that it writes to other files than the given ones.
func (s script) textsFor(files []string) []string {
	var texts []string
	for _, c := range s {
		wanted := func(name string) bool { return slices.Contains(files, c.file(name)) || name == os.DevNull }
		if len(c.written) == 0 || slices.ContainsFunc(c.written, wanted) {
			texts = slices.Concat(texts, c.words, c.texts)
		}
	}
	return texts
}

// filesPrinted returns the files that a script reads with cat or as standard input.
func (s script) filesPrinted() []string {
	var files []string
	for _, c := range s {
		names := c.read
		if c.runs("cat") {
			names = slices.Concat(names, c.words[1:])
		}
		for _, name := range names {
			files = append(files, c.file(name))
		}
	}
	return files
}

// messageIn returns as much of a file as a commit message may hold, or nothing if it is no regular file.
func messageIn(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, git.MaxMessage/2)) // What Git cannot read, it does not commit.
	return string(plain.Decode(data))
}
