package citation

import (
	"path"
	"slices"
	"strings"
)

const (
	maxCode = 1 << 20   // A larger file is generated or recorded.
	maxData = 128 << 10 // The same holds for data, far sooner.
)

// sizeLimit returns how large a file may be and still count as code. It is 0 for prose, pictures, lock files,
// recordings and other projects' code, since a name that occurs only in those is gone from the project.
func sizeLimit(name string) int {
	name = strings.ToLower(name)
	base := path.Base(name)
	limit := maxCode
	switch path.Ext(base) {
	case ".rst", ".adoc", ".org", ".tex", ".pdf", ".lock", ".sum", ".snap", ".map", ".patch", ".diff", ".log", ".har",
		".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".webp", ".mp3", ".mp4", ".wav", ".woff", ".woff2", ".ttf",
		".zip", ".gz", ".jar", ".wasm", ".csv", ".tsv", ".jsonl", ".ipynb", ".po":
		return 0
	case ".txt":
		if !hasAnyPrefix(base, "cmakelists", "requirements") {
			return 0
		}
	case "":
		if IsChangelog(base) || hasAnyPrefix(base, "readme", "licen") {
			return 0
		}
	case ".json", ".yaml", ".yml", ".xml", ".html":
		limit = maxData
	}
	if IsText(base) || strings.Contains(base, "-lock.") || strings.Contains(base, ".min.") {
		return 0
	}
	for dir := range strings.SplitSeq(path.Dir(name), "/") {
		if dir == "node_modules" || dir == "vendor" || dir == ".poolgit" {
			return 0
		}
	}
	if limit == maxData && isFixture(name) {
		return 0
	}
	return limit
}

// isFixture reports whether a file is a test's data.
func isFixture(name string) bool {
	return liesIn(name, "cassettes", "fixtures", "testdata", "snapshots", "recordings")
}

// isSample reports whether a file is part of an example of what other people's projects hold.
func isSample(name string) bool {
	return isFixture(name) || liesIn(name, "example", "examples", "samples", "playground", "template", "templates")
}

// IsChangelog reports whether a file's path says that it tells of the past.
func IsChangelog(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return hasAnyPrefix(stem, "changelog", "release-notes", "release_notes", "whats-new", "whatsnew") ||
		slices.Contains([]string{"changes", "history", "news", "releases", "migration", "upgrading"}, stem) ||
		liesIn(name, ".changes", ".changeset", "changelog", "changelogs", "blog")
}

// liesIn reports whether a file is below a folder with one of the names. "template-vue" is a template.
func liesIn(name string, folders ...string) bool {
	for dir := range strings.SplitSeq(path.Dir(name), "/") {
		kind, _, _ := strings.Cut(strings.Trim(dir, "_"), "-")
		if slices.Contains(folders, kind) {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
