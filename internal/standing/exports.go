package standing

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Exportable reports whether exports hold the item. One that is not Warranted is marked there.
func (i *Item) Exportable() bool {
	return i != nil && i.Origin == FromTrunk && i.Reach() == tiers.ReachPush
}

// stillGives reports whether an export gives a rule as the trunk now has it, with the mark that it needs.
func (p *Pool) stillGives(rule rulefile.Held) bool {
	it := p.Settled(rule.Path)
	if !it.Exportable() || it.Facts.Digest != rule.Digest {
		return false
	}
	return rule.CheckFirst || it.Reason == Warranted
}

// MisleadingExports returns the exports that give a rule which has since been withdrawn, changed or
// cast in doubt. It leaves out those that are not to be relied on anyway, such as pending ones.
// It reads no file, unless the work tree's export is another than the trunk's.
func (p *Pool) MisleadingExports() []string {
	holdings := map[string][]rulefile.Held{}
	for _, s := range p.Surfaces {
		if s.Origin == FromTrunk && s.Facts.Holds != nil {
			holdings[s.Path] = s.Facts.Holds
		}
	}
	if len(holdings) == 0 && p.Head == p.Tip {
		return nil
	}
	for _, name := range p.olderExports() {
		holdings[name] = rulefile.HeldIn(p.onDisk(name))
	}
	for _, s := range p.Surfaces {
		if s.Reason != Warranted {
			delete(holdings, s.Path)
		}
	}
	var paths []string
	for name, rules := range holdings {
		if slices.ContainsFunc(rules, func(rule rulefile.Held) bool { return !p.stillGives(rule) }) {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

// olderExports lists the files that may be exports which the trunk has changed or removed since this branch left it.
func (p *Pool) olderExports() []string {
	if p.Head == p.Tip || p.changed == nil {
		return nil
	}
	var files []worktree.File
	for _, f := range p.disk {
		if f.Place.Surface {
			files = append(files, f)
		}
	}
	for _, format := range rulefile.Formats {
		for _, name := range p.filesIn(format.ExportFolder()) {
			if p.record.find(name) == nil {
				f, _ := worktree.Inspect(p.Repo, name, p.Policy.Place(name))
				files = append(files, f)
			}
		}
	}
	var names []string
	for _, f := range files {
		onTrunk := p.record.find(f.Path)
		if f.Skip == "" && (onTrunk == nil || !f.Is(onTrunk.Entry.ID)) && !p.changed(f) {
			names = append(names, f.Path)
		}
	}
	return names
}

// LoadedBy returns the paths of the push items that an agent loads by itself, as the trunk has them,
// from the exports in the work tree. It reads those files and starts no process.
func (p *Pool) LoadedBy(agent agents.Agent) map[string]bool {
	loaded := map[string]bool{}
	for name, text := range p.exportsRead(agent) {
		if slices.ContainsFunc(p.Surfaces, func(s *Item) bool { return s.Path == name && s.Reason != Warranted }) {
			continue
		}
		for _, rule := range rulefile.HeldIn(text) {
			if !p.stillGives(rule) {
				continue
			}
			it := p.Settled(rule.Path)
			// Cursor and Copilot load a rule that has no scope only when they ask for it.
			onRequest := !it.Facts.Meta.Scope.Declared() && (agent == agents.Cursor || agent == agents.Copilot)
			// The export may be older than a broken citation, and so lack its caveat.
			if !onRequest && rule.CheckFirst == (it.Reason != Warranted) && it.Facts.Broken == nil {
				loaded[it.Path] = true
			}
		}
	}
	return loaded
}

// exportsRead returns the texts of the work tree's files that an agent is sure to read and that may be exports.
func (p *Pool) exportsRead(agent agents.Agent) map[string][]byte {
	texts := map[string][]byte{}
	for _, format := range rulefile.Formats {
		if format.Agent != agent {
			continue
		}
		for _, name := range p.filesIn(format.ExportFolder()) {
			texts[name] = p.onDisk(name)
		}
	}
	shared := p.onDisk(rulefile.AgentsFile)
	switch agent {
	case agents.Codex:
		if len(shared) <= rulefile.CodexLimit && p.onDisk(rulefile.OverrideFile) == nil {
			texts[rulefile.AgentsFile] = shared
		}
	case agents.Opencode:
		texts[rulefile.AgentsFile] = shared
	case agents.Gemini:
		if geminiReadsShared(p.onDisk(".gemini/settings.json")) {
			texts[rulefile.AgentsFile] = shared
		}
	case agents.Claude:
		// Claude Code reads AGENTS.md where it has no file of its own, or where that imports it or links to it.
		own := p.onDisk("CLAUDE.md")
		alone := own == nil && p.onDisk(".claude/CLAUDE.md") == nil
		texts["CLAUDE.md"] = own
		if alone || slices.Contains(item.Parse("CLAUDE.md", own).Imports(), rulefile.AgentsFile) {
			texts[rulefile.AgentsFile] = shared
		}
	default:
	}
	return texts
}

// geminiReadsShared reports whether Gemini CLI's settings name AGENTS.md among its context files.
func geminiReadsShared(data []byte) bool {
	var settings struct{ Context struct{ FileName any } }
	_ = json.Unmarshal(data, &settings) // With settings that cannot be read, the agent gets its rules twice at worst.
	names, _ := settings.Context.FileName.([]any)
	return slices.Contains(append(names, settings.Context.FileName), any(rulefile.AgentsFile))
}

// onDisk returns the text that an agent gets from a path, behind any link, or nil.
func (p *Pool) onDisk(name string) []byte {
	info, err := os.Stat(p.Repo.File(name))
	if err != nil || !info.Mode().IsRegular() || info.Size() > item.MaxBytes {
		return nil
	}
	data, _ := os.ReadFile(p.Repo.File(name)) // What cannot be read gives the agent nothing either.
	return plain.Decode(data)
}

// filesIn lists the regular files below a folder of the work tree.
func (p *Pool) filesIn(folder string) (names []string) {
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
		return nil
	}
	_ = fs.WalkDir(os.DirFS(p.Repo.Dir), folder, visit) // visit returns no error.
	return names
}
