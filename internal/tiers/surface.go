package tiers

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"poolgit/internal/plain"
)

// The default surfaces, at any depth, in folded form.
var (
	surfaceNames = []string{
		"agents.md", "agents.override.md", "claude.md", "claude.local.md", "gemini.md", ".cursorrules", ".windsurfrules",
	}
	surfacesInFolder = map[string][]string{
		".clinerules": {"**"},
		".claude":     {"rules/**", "agents/**", "skills/**/skill.md"},
		".agents":     {"skills/**/skill.md"},
		".cursor":     {"rules/**"},
		".windsurf":   {"rules/**"},
		".devin":      {"rules/**"},
		".kiro":       {"steering/**"},
		".github":     {"copilot-instructions.md", "instructions/**"},
	}
)

func defaultSurface(folded string) bool {
	for rest, more := folded, true; more; {
		var name string
		name, rest, more = strings.Cut(rest, "/")
		if !more && slices.Contains(surfaceNames, name) {
			return true
		}
		if !strings.HasPrefix(name, ".") {
			continue
		}
		for _, pattern := range surfacesInFolder[name] {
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
	return slices.ContainsFunc(surfacesInFolder[name], func(pattern string) bool { return overlap(base(pattern), rest) }) ||
		p.Surfaces.MayHold(dir)
}

// SurfacesBehind returns samples of the paths, relative to link, that agents
// would load if link led to a folder. It is empty unless link is an agent's own
// folder, its skills folder or one skill.
func (p *Policy) SurfacesBehind(link string) []string {
	folded := plain.Fold(link)
	patterns := surfacesInFolder[path.Base(folded)]
	if path.Base(folded) == "skills" || path.Base(path.Dir(folded)) == "skills" {
		patterns = []string{"**/skill.md"}
	}
	var samples []string
	for _, pattern := range patterns {
		if sample := strings.ReplaceAll(pattern, "**", "any"); p.Place(link + "/" + sample).Surface {
			samples = append(samples, sample)
		}
	}
	return samples
}
