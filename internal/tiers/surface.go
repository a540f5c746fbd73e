package tiers

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"poolgit/internal/plain"
)

// surfaceNames are the files that are surfaces at any depth, in folded form.
var surfaceNames = []string{
	"agents.md", "agents.override.md", "claude.md", "claude.local.md", "gemini.md", ".cursorrules", ".windsurfrules",
}

// A surfacePattern names, in folded form, files that an agent loads from its own folder.
type surfacePattern struct {
	glob  string
	since int // the version of the policy from which they are gated
}

const skills = "skills/**/skill.md"

var surfacesInFolder = map[string][]surfacePattern{
	".agents": {{skills, 1}},
	".claude": {
		{"rules/**", 1}, {"agents/**", 1}, {skills, 1},
		{"commands/**", 2}, {"output-styles/**", 2}, {"agent-memory/*/memory.md", 2},
	},
	".clinerules": {{"**", 1}},
	".codex":      {{skills, 2}, {"agents/**", 2}},
	".cursor":     {{"rules/**", 1}, {skills, 2}, {"agents/**", 2}, {"commands/**", 2}, {"bugbot.md", 2}},
	".devin":      {{"rules/**", 1}},
	".gemini":     {{skills, 2}, {"agents/**", 2}, {"commands/**", 2}},
	".github":     {{"copilot-instructions.md", 1}, {"instructions/**", 1}, {skills, 2}, {"agents/**", 2}},
	".kiro":       {{"steering/**", 1}},
	".opencode":   {{skills, 2}, {"agents/**", 2}, {"agent/**", 2}, {"commands/**", 2}, {"command/**", 2}},
	".windsurf":   {{"rules/**", 1}},
}

// surfacesIn returns the patterns of the surfaces in a folder of that folded name.
func (p *Policy) surfacesIn(folder string) []string {
	var globs []string
	for _, pattern := range surfacesInFolder[folder] {
		if pattern.since <= p.Version {
			globs = append(globs, pattern.glob)
		}
	}
	return globs
}

func (p *Policy) defaultSurface(folded string) bool {
	for rest, more := folded, true; more; {
		var name string
		name, rest, more = strings.Cut(rest, "/")
		if !more && slices.Contains(surfaceNames, name) {
			return true
		}
		if !strings.HasPrefix(name, ".") {
			continue
		}
		for _, pattern := range p.surfacesIn(name) {
			if doublestar.MatchUnvalidated(pattern, rest) {
				return true
			}
		}
	}
	return false
}

// Excused reports whether a "!" entry of the policy's surfaces names the path.
func (p *Policy) Excused(name string) bool {
	_, excluded := p.Surfaces.judge(plain.Fold(name))
	return excluded
}

// MayHoldSurfaces reports whether dir is where an agent keeps its rules, lies
// there, or leads to a surface that the policy adds.
func (p *Policy) MayHoldSurfaces(dir string) bool {
	name, rest, _ := strings.Cut(plain.Fold(dir), "/")
	leadsThere := func(pattern string) bool { return overlap(base(pattern), rest) }
	return slices.ContainsFunc(p.surfacesIn(name), leadsThere) || p.Surfaces.MayHold(dir)
}

// SurfacesBehind returns samples of the paths, relative to link, that agents
// would load if link led to a folder. It is empty unless link is an agent's own
// folder, its skills folder or one skill.
func (p *Policy) SurfacesBehind(link string) []string {
	folded := plain.Fold(link)
	patterns := p.surfacesIn(path.Base(folded))
	if path.Base(folded) == "skills" || path.Base(path.Dir(folded)) == "skills" {
		patterns = []string{"**/skill.md"}
	}
	var samples []string
	for _, pattern := range patterns {
		sample := strings.NewReplacer("**", "any", "*", "any").Replace(pattern)
		if p.Place(link + "/" + sample).Surface {
			samples = append(samples, sample)
		}
	}
	return samples
}
