package gate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Subjects of the contamination findings that are not about an import.
const (
	SubjectLink    = "\x00link"
	SubjectSurface = "\x00surface"
)

// contamination finds the ways in which a file gives high reach, or the look of
// the canonical tier, to something that is not gated.
func contamination(v snapshot.Snapshot, f git.File) []Finding {
	place := v.Policy.Place(f.Path)
	found := func(subject, format string, args ...any) []Finding {
		return []Finding{{Rule: Contamination, Message: fmt.Sprintf(format, args...), Subject: subject}}
	}
	guarded := place.Gated() || v.Policy.HoldsFolder(f.Path)
	switch {
	case place.Surface && (place.Shelf == tiers.Raw || place.Shelf == tiers.Provisional):
		return found(SubjectSurface, "agents load a file of this name by themselves, but it lies in the %s tier", place.Shelf)
	case f.IsSubmodule() && guarded:
		return found(SubjectLink, "it is a submodule, whose content the gate cannot see")
	case f.IsLink() && (guarded || v.Policy.SurfacesBehind(f.Path) != nil):
		target, inside := follow(v, f.Path, func(link string) bool {
			return link == f.Path || v.Policy.Place(link).Gated() || v.Policy.SurfacesBehind(link) != nil
		})
		if !inside || !linkIsGated(v, f.Path, target, guarded) {
			findings := found(SubjectLink, "it is a symbolic link to %s, which is not gated", target)
			if inside {
				findings[0].Target = target
			}
			return findings
		}
		if f = v.File(target); !f.IsFile() {
			return nil
		}
	}
	if place.HighReach() {
		return badImports(v, f)
	}
	return nil
}

func linkIsGated(v snapshot.Snapshot, link, target string, guarded bool) bool {
	entry := v.File(target)
	ungated := func(sample string) bool {
		place := v.Policy.Place(target + "/" + sample)
		return !place.Gated() || place.Mapped && !place.Surface && v.Policy.Tiers[place.Shelf].ExceptsIn(target)
	}
	switch {
	case !guarded:
		return entry.IsFile() || !slices.ContainsFunc(v.Policy.SurfacesBehind(link), ungated)
	case entry.IsDir():
		return !ungated("any") && !ungated("any/any.md")
	}
	return v.Policy.Place(target).Gated()
}

// maxLinks is how many links are followed in one path, as on Linux.
const maxLinks = 40

// follow resolves the links in a path as a checkout would, and reports whether
// it stays inside the repository. It stops at a link that it may not trust, since
// anyone could point that elsewhere.
func follow(v snapshot.Snapshot, name string, trust func(link string) bool) (target string, inside bool) {
	rest, links := strings.Split(name, "/"), 0
	for target = "."; len(rest) > 0; {
		next := path.Join(target, rest[0])
		if rest = rest[1:]; tiers.Within(next, "..") {
			return path.Join(next, path.Join(rest...)), false
		}
		entry := v.File(next)
		if !entry.IsLink() {
			target = next
			continue
		}
		if !trust(next) {
			return next, true
		}
		text, _ := v.Archive.Blob(entry.ID)
		if links++; links > maxLinks || len(text) > 4096 || path.IsAbs(string(text)) {
			return string(text[:min(len(text), 200)]), false
		}
		rest = append(strings.Split(string(text), "/"), rest...)
	}
	return target, true
}

// badImports returns what a file imports, directly or through gated pull items,
// that anyone could change.
func badImports(v snapshot.Snapshot, start git.File) []Finding {
	var findings []Finding
	seen := map[string]bool{start.Path: true}
	for queue := []git.File{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, name := range v.Archive.Imports(from) {
			for _, target := range importTargets(v, from.Path, name) {
				if seen[target] {
					continue
				}
				seen[target] = true
				what := "Markdown that is not gated"
				switch place := v.Policy.Place(target); {
				case place.Gated():
					if place.Shelf == tiers.Canonical && !place.Surface {
						queue = append(queue, v.File(target))
					}
					continue
				case place.Folder: // a word, such as @raw
					continue
				case place.Free():
					what = "a file that anyone may write"
				case !item.Markdown(target) || v.Policy.Excused(target):
					continue
				}
				if from.Path != start.Path {
					what += ", through " + from.Path
				}
				findings = append(findings, Finding{Rule: Contamination, Message: fmt.Sprintf("it imports %s, %s", target, what), Subject: target, Target: target})
				break
			}
		}
	}
	return findings
}

// Loads returns the paths that an agent reads along with a file: what it links to, or what it imports.
func Loads(v snapshot.Snapshot, f git.File) []string {
	if f.IsLink() {
		target, _ := follow(v, f.Path, func(string) bool { return true })
		return []string{target}
	}
	var paths []string
	for _, name := range v.Archive.Imports(f) {
		paths = append(paths, importTargets(v, f.Path, name)...)
	}
	return paths
}

// importTargets returns the files that @name may mean. Agents read it from the
// importing file's folder; where nothing lies there, a reader takes it as a source.
func importTargets(v snapshot.Snapshot, from, name string) []string {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return nil // outside the repository, so nobody can write it through Git
	}
	candidates := []string{path.Dir(from) + "/" + name}
	if !v.File(path.Clean(candidates[0])).Exists() && !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
		if !strings.ContainsAny(name, "./") {
			return nil // a mention, such as @alice
		}
		source, inPool := v.Policy.Resolve(from, name)
		if !inPool {
			source = name
		}
		candidates = []string{source, candidates[0]}
	}
	var targets []string
	for _, candidate := range candidates {
		if target, inside := follow(v, candidate, func(link string) bool { return !v.Policy.Place(link).Free() }); inside {
			targets = append(targets, target)
		}
	}
	return targets
}
