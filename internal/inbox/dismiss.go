package inbox

import (
	"fmt"
	"slices"

	"poolgit/internal/guess"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Dismissible reports whether the entry is a guess, or rests on a capture that somebody else has shared.
func (e Entry) Dismissible() bool { return e.texts != nil }

// Dismissal returns the path and the content of the note that hides a dismissible entry.
func (e Entry) Dismissal(policy *tiers.Policy) (name string, data []byte) {
	return guess.Dismissal(policy, guess.Kind(e.Kind), e.texts)
}

// DismissCommand returns the command that hides the entry about some paths.
func DismissCommand(paths []string) string { return "poolgit inbox --dismiss " + pathArgs(paths) }

// ToDismiss returns the entries that are about exactly those paths, or else the only one that is about all of them.
func ToDismiss(entries []Entry, paths []string) ([]Entry, error) {
	paths = plain.Union(paths)
	about := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(e.Paths, path) })
	})
	dismissible := slices.DeleteFunc(slices.Clone(about), func(e Entry) bool { return !e.Dismissible() })
	exact := slices.DeleteFunc(slices.Clone(dismissible), func(e Entry) bool { return len(e.Paths) > len(paths) })
	switch {
	case len(exact) > 0:
		return exact, nil
	case len(dismissible) == 1:
		return dismissible, nil
	case len(dismissible) > 1:
		return nil, fmt.Errorf("%d guesses are about that; name all the paths of one, as in `%s`",
			len(dismissible), DismissCommand(dismissible[0].Paths))
	case len(about) > 0:
		return nil, fmt.Errorf("only a guess can be dismissed, and that entry (%s) is none; a person settles it",
			about[0].Kind)
	}
	return nil, fmt.Errorf("the inbox has no guess about %s; `poolgit inbox` lists each with its paths",
		pathArgs(paths))
}
