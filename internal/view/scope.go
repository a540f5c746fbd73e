package view

import (
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A scopeMatch is how a context stands to one dimension of a scope. The worst of them decides.
type scopeMatch uint8

const (
	inside scopeMatch = iota
	open              // the context does not say
	outside
)

// JudgeScope says whether the view's context lies in a scope.
func (v *View) JudgeScope(scope item.Scope) standing.Reason {
	if !scope.Declared() {
		return standing.ScopeUnknown
	}
	var actors []string
	if v.name != "" {
		actors = []string{v.name}
	}
	switch max(v.matchPaths(scope.Paths), matchNames(scope.Actors, actors), matchNames(scope.Tags, v.tags)) {
	case outside:
		return standing.OutOfScope
	case open:
		return standing.ScopeUnknown
	}
	return standing.InScope
}

func (v *View) matchPaths(declared tiers.Globs) scopeMatch {
	matches := func(path string) bool { return !strings.HasPrefix(path, "../") && declared.Match(path) }
	switch {
	case len(declared) == 0 || slices.ContainsFunc(v.paths, matches):
		return inside
	case len(v.paths) == 0 || slices.ContainsFunc(v.folders, declared.MayHold):
		return open
	}
	return outside
}

func matchNames(declared, given []string) scopeMatch {
	isDeclared := func(value string) bool {
		return slices.ContainsFunc(declared, func(name string) bool { return plain.Fold(name) == plain.Fold(value) })
	}
	switch {
	case len(declared) == 0 || slices.ContainsFunc(given, isDeclared):
		return inside
	case len(given) == 0:
		return open
	}
	return outside
}
