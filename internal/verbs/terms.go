package verbs

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// Terms are the flags with which an item is warranted, as the user typed them.
type Terms struct {
	Warrant       string
	Sources       []string
	ValidUntil    string // a date, or days from today as in 90d
	Watch         []string
	InvalidatedBy []string
	Scope         []string
}

// Meta checks the terms and returns them as frontmatter.
func (w *Writer) Meta(t Terms) (item.Meta, error) {
	meta := item.Meta{Sources: Sources(w.Repo, w.Policy, t.Sources), InvalidatedBy: t.InvalidatedBy}
	var err error
	if t.ValidUntil != "" {
		if meta.ValidUntil, err = item.ParseDeadline(t.ValidUntil, w.Pool.Today); err != nil {
			return meta, fmt.Errorf("--valid-until: %w", err)
		}
	}
	meta.Watch = w.rooted("--watch", t.Watch)
	for _, glob := range meta.Watch {
		if err := tiers.CheckGlob(glob); err != nil {
			return meta, fmt.Errorf("--watch: %w", err)
		}
	}
	if meta.Scope, err = item.ParseScope(t.Scope); err != nil {
		return meta, fmt.Errorf("--scope: %w", err)
	}
	meta.Scope.Paths = w.rooted("--scope", meta.Scope.Paths)
	for _, source := range meta.Sources {
		if _, inPool := w.Policy.Resolve(".", source); !inPool && item.Markdown(source) && !strings.ContainsAny(source, " :") && !disk.Exists(w.Repo.File(source)) {
			w.notes = append(w.notes, "--source "+source+" names no file, so it is kept as plain words")
		}
	}
	return meta, nil
}

// rooted returns globs as they are stored, from the repository root. As with
// items, one that is typed in a subfolder is read from there if it matches there.
func (w *Writer) rooted(flag string, globs []string) tiers.Globs {
	var rooted tiers.Globs
	for _, glob := range globs {
		pattern, sign := strings.TrimPrefix(glob, "!"), glob[:len(glob)-len(strings.TrimPrefix(glob, "!"))]
		here := w.Pool.Spellings(pattern)[0]
		switch {
		case here != path.Clean(pattern) && (filepath.IsAbs(pattern) && filepath.IsLocal(here) || strings.HasPrefix(pattern, "../") || w.matches(here)):
			glob = sign + here
		case sign == "" && flag == "--watch" && !w.matches(pattern):
			w.notes = append(w.notes, flag+" "+glob+" matches no committed file; globs start at the repository root")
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
	globs := tiers.Globs{glob}
	for change := range w.Pool.Archive.Changes("", w.Pool.Head, globs.MayHold) {
		if globs.Match(change.Path) {
			return true
		}
	}
	return false
}
