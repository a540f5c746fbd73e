package verbs

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/claims"
	"poolgit/internal/disk"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// Terms are the flags with which an item is warranted, as the user typed them.
type Terms struct {
	Warrant       string
	Sources       []string
	ValidUntil    string // a date, or days from today as in 90d
	HoldsWhile    []string
	Watch         []string
	ToCome        bool // the files of the conditions that match none are still to come
	InvalidatedBy []string
	Scope         []string
}

// Meta checks the terms and returns them as frontmatter.
func (w *Writer) Meta(t Terms) (item.Meta, error) {
	if err := checkFilled(slices.Concat(t.Sources, t.Watch, t.HoldsWhile, t.Scope)...); err != nil {
		return item.Meta{}, err
	}
	meta := item.Meta{Sources: Sources(w.Repo, w.Policy, w.cite(t.Sources)), InvalidatedBy: t.InvalidatedBy}
	var err error
	if t.ValidUntil != "" {
		meta.ValidUntil, err = item.ParseDeadline(t.ValidUntil, w.Pool.Today)
		if err != nil {
			return meta, fmt.Errorf("--valid-until: %w", err)
		}
	}
	meta.Watch = w.rooted(t.Watch)
	for _, glob := range meta.Watch {
		if err := tiers.CheckGlob(glob); err != nil {
			return meta, fmt.Errorf("--watch: %w", err)
		}
	}
	meta.HoldsWhile, err = w.typedClaims(t.HoldsWhile)
	if err != nil {
		return meta, err
	}
	meta.ToCome = w.noteWeak(&meta, t.ToCome)
	meta.Scope, err = item.ParseScope(t.Scope)
	if err != nil {
		return meta, fmt.Errorf("--scope: %w", err)
	}
	meta.Scope.Paths = w.rooted(meta.Scope.Paths)
	for _, source := range meta.Sources {
		_, inPool := w.Policy.Resolve(".", source)
		if !inPool && item.Markdown(source) && !strings.ContainsAny(source, " :") && !disk.Exists(w.Repo.File(source)) {
			w.Note("--source %s names no file, so it is kept as plain words", source)
		}
	}
	return meta, nil
}

// checkFilled refuses a blank that was left in a suggested command, such as <where it came from>.
func checkFilled(values ...string) error {
	for _, value := range values {
		if strings.HasPrefix(value, "<wh") && provenance.Placeholder(value) {
			return fmt.Errorf("%s is a blank in the suggested command; write your own words in its place",
				plain.Line(value))
		}
	}
	return nil
}

// rooted returns globs as they are stored, from the repository root. As with
// items, one that is typed in a subfolder is read from there if it matches there.
func (w *Writer) rooted(globs []string) tiers.Globs {
	var rooted tiers.Globs
	for _, glob := range globs {
		pattern := strings.TrimPrefix(glob, "!")
		sign := strings.TrimSuffix(glob, pattern)
		here := w.Pool.Spellings(pattern)[0]
		notFromRoot := filepath.IsAbs(pattern) && filepath.IsLocal(here) || strings.HasPrefix(pattern, "../")
		if here != path.Clean(pattern) && (notFromRoot || w.matches(here)) {
			glob = sign + here
		}
		rooted = append(rooted, glob)
	}
	return rooted
}

// matches reports whether a glob matches any of HEAD's files.
func (w *Writer) matches(glob string) bool {
	if tiers.CheckGlob(glob) != nil {
		return false
	}
	globs := claims.WatchedFiles(tiers.Globs{glob})
	for change := range w.Pool.Archive.Changes("", w.Pool.Head, globs.MayHold) {
		if globs.Match(change.Path) {
			return true
		}
	}
	return false
}
