package gate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A Route is a way in which ungated text would reach agents as if it were gated.
type Route uint8

// The routes.
const (
	ByImport      Route = iota + 1 // an @path leads to it
	ByLink                         // a symbolic link or a submodule does
	ByFreeSurface                  // it has a surface's name, in a free tier
)

func contaminated(route Route, subject, format string, args ...any) Finding {
	return Finding{Rule: Contamination, Route: route, Subject: subject, Message: fmt.Sprintf(format, args...)}
}

// contamination finds the ways in which a file gives high reach, or the look of
// the canonical tier, to something that is not gated.
func contamination(pool snapshot.Snapshot, f git.File) []Finding {
	place := pool.Policy.Place(f.Path)
	guarded := place.Gated() || pool.Policy.HoldsFolder(f.Path)
	switch {
	case place.Surface && (place.Shelf == tiers.Raw || place.Shelf == tiers.Provisional):
		const message = "agents load a file of this name by themselves, but it lies in the %s tier"
		return []Finding{contaminated(ByFreeSurface, "", message, place.Shelf)}
	case f.IsSubmodule() && guarded:
		return []Finding{contaminated(ByLink, "", "it is a submodule, whose content the gate cannot see")}
	case f.IsLink() && (guarded || pool.Policy.SurfacesBehind(f.Path) != nil):
		target, inside := follow(pool, f.Path, func(link string) bool {
			return link == f.Path || pool.Policy.Place(link).Gated() || pool.Policy.SurfacesBehind(link) != nil
		})
		if !inside || !linkIsGated(pool, f.Path, target, guarded) {
			finding := contaminated(ByLink, target, "it is a symbolic link to %s, which is not gated", target)
			if inside {
				finding.Target = target
			}
			return []Finding{finding}
		}
		f = pool.File(target)
	}
	if place.HighReach() && f.IsFile() {
		return badImports(pool, f)
	}
	return nil
}

func linkIsGated(pool snapshot.Snapshot, link, target string, guarded bool) bool {
	entry := pool.File(target)
	ungated := func(sample string) bool {
		place := pool.Policy.Place(target + "/" + sample)
		return !place.Gated() || place.Mapped && !place.Surface && pool.Policy.Tiers[place.Shelf].ExceptsIn(target)
	}
	switch {
	case !guarded:
		staysAFile := entry.IsFile() && !pool.Policy.Place(target).Free() // anyone could make a free one a folder
		return staysAFile || !slices.ContainsFunc(pool.Policy.SurfacesBehind(link), ungated)
	case entry.IsDir():
		return !ungated("any") && !ungated("any/any.md")
	}
	return pool.Policy.Place(target).Gated()
}

// maxLinks is how many links are followed in one path, as on Linux.
const maxLinks = 40

// follow resolves the links in a path as a checkout would, and reports whether
// it stays inside the repository. It stops at a link that it may not trust, since
// anyone could point that elsewhere.
func follow(pool snapshot.Snapshot, name string, trust func(link string) bool) (target string, inside bool) {
	rest := strings.Split(name, "/")
	links := 0
	for target = "."; len(rest) > 0; {
		next := path.Join(target, rest[0])
		rest = rest[1:]
		if tiers.Within(next, "..") {
			return path.Join(next, path.Join(rest...)), false
		}
		entry := pool.File(next)
		if !entry.IsLink() {
			target = next
			continue
		}
		if !trust(next) {
			return next, true
		}
		text, _ := pool.Archive.Blob(entry.ID)
		links++
		if links > maxLinks || len(text) > 4096 || path.IsAbs(string(text)) {
			return string(text[:min(len(text), 200)]), false
		}
		rest = append(strings.Split(string(text), "/"), rest...)
	}
	return target, true
}
