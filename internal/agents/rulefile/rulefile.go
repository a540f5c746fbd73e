// Package rulefile knows the agents' own rule files: where they lie, how they
// say which paths they apply to, and how they are written. It reads frontmatter
// as leniently as Cursor does, and loses nothing of a body.
package rulefile

import (
	"path"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/plain"
)

// A Format is the way one agent keeps scoped rules, a file for each.
type Format struct {
	Agent     agents.Agent
	Folder    string
	Extension string
}

// Formats lists the formats. Codex has none; it reads AgentsFile.
var Formats = []Format{
	{agents.Claude, ".claude/rules", ".md"},
	{agents.Cursor, ".cursor/rules", ".mdc"},
	{agents.Copilot, ".github/instructions", ".instructions.md"},
}

// otherFolders hold the rules of agents that have no export. Each says whether a rule
// that has no header applies to everything.
var otherFolders = map[string]bool{
	".kiro/steering":  true,
	".windsurf/rules": false,
}

// ExportFolder returns the folder that holds the format's export.
func (f Format) ExportFolder() string { return f.Folder + "/poolgit" }

const (
	// AgentsFile is the file that Codex and many other agents read in each folder.
	AgentsFile = "AGENTS.md"
	// OverrideFile is what Codex reads in its place, where there is one.
	OverrideFile = "AGENTS.override.md"
	// CodexLimit is how many bytes Codex reads of all these files together, by default.
	CodexLimit = 32 << 10
)

// wholeFiles are read whole for every task in their folder. Their names are folded.
var wholeFiles = []struct {
	name  string
	agent agents.Agent
}{
	{"agents.md", agents.Codex},
	{".claude/claude.md", agents.Claude},
	{"claude.md", agents.Claude},
	{".cursorrules", agents.Cursor},
	{".github/copilot-instructions.md", agents.Copilot},
	{"agents.override.md", ""},
	{"claude.local.md", ""},
	{"gemini.md", ""},
	{".windsurfrules", ""},
}

// An Origin is what a file's path says about it. It is zero for a file that is no rule.
type Origin struct {
	Rule   bool
	Reader agents.Agent // the agent that loads it from there, if an export can take its place
	Home   string       // the folder that its globs start from, or "" for the root
	Always bool         // without globs it applies to all of Home
}

// Locate classifies a path from the repository root.
func Locate(name string) Origin {
	parts := strings.Split(name, "/")
	folded := strings.Split(plain.Fold(name), "/")
	home := func(n int) string { return path.Join(parts[:n]...) }
	for i := 0; i+2 < len(parts); i++ {
		folder := folded[i] + "/" + folded[i+1]
		for _, f := range Formats {
			if folder == f.Folder {
				always := f.Agent == agents.Claude
				return Origin{Rule: true, Reader: f.Agent, Home: home(i), Always: always}
			}
		}
		if always, known := otherFolders[folder]; known {
			return Origin{Rule: true, Home: home(i), Always: always}
		}
	}
	for _, whole := range wholeFiles {
		tail := strings.Split(whole.name, "/")
		if n := len(parts) - len(tail); n >= 0 && slices.Equal(folded[n:], tail) {
			return Origin{Rule: true, Reader: whole.agent, Home: home(n), Always: true}
		}
	}
	last := folded[len(folded)-1]
	return Origin{Rule: strings.HasSuffix(last, ".mdc") || strings.HasSuffix(last, ".instructions.md")}
}

// InAgentFolder reports whether a path leads through a folder in which an agent keeps its settings.
func InAgentFolder(name string) bool {
	parts := strings.Split(plain.Fold(name), "/")
	return slices.ContainsFunc(Formats, func(f Format) bool { return slices.Contains(parts, path.Dir(f.Folder)) })
}

// Stem returns a name without its extension, which for Copilot has two parts.
func Stem(name string) string {
	if path.Ext(name) == path.Base(name) {
		return name
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".instructions")
}
