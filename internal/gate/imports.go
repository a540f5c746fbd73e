package gate

import (
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// badImports returns what anyone could change among the files that a file imports, directly
// or through others. It does not go on through a surface or a push item, which answers for itself.
func badImports(pool snapshot.Snapshot, start git.File) []Finding {
	var findings []Finding
	seen := map[string]bool{start.Path: true}
	for queue := []git.File{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, name := range pool.Archive.Imports(from) {
			for _, target := range importTargets(pool, from.Path, name) {
				if seen[target] {
					continue
				}
				seen[target] = true
				what := ungatedText(pool, target)
				if what == "" {
					if file := pool.File(target); passesOn(pool, file) {
						queue = append(queue, file)
					}
					continue
				}
				if from.Path != start.Path {
					what += ", through " + from.Path
				}
				finding := contaminated(ByImport, target, "it imports %s, %s", target, what)
				finding.Target = target
				findings = append(findings, finding)
				break
			}
		}
	}
	return findings
}

// ungatedText says why a path must not be imported, or nothing. A free path counts even while it is
// empty, since adding a free file is never refused. Any other is no fault until its file arrives.
func ungatedText(pool snapshot.Snapshot, path string) string {
	switch place := pool.Policy.Place(path); {
	case place.Gated() || place.Folder: // a tier's folder, as in @raw, is only a word
		return ""
	case place.Free():
		return "a file that anyone may write"
	case !isProse(pool.Policy, path) || pool.Policy.Excused(path) || !pool.File(path).IsFile():
		return ""
	case item.Markdown(path):
		return "Markdown that is not gated"
	}
	return "a text that is not gated"
}

// isProse reports whether an agent would take a file of that name for instructions, and not for code or data.
func isProse(policy *tiers.Policy, name string) bool {
	plainText := []string{".txt", ".text", ".rst", ".adoc", ".asciidoc", ".org"}
	return item.Markdown(name) || policy.Version >= 2 && slices.Contains(plainText, strings.ToLower(path.Ext(name)))
}

// passesOn reports whether the imports of an imported file count as those of the file that imports it.
func passesOn(pool snapshot.Snapshot, f git.File) bool {
	place := pool.Policy.Place(f.Path)
	return f.IsFile() && !place.HighReach() && !place.Policy && (place.Gated() || !pool.Policy.Excused(f.Path))
}

// Loads returns the paths that an agent reads along with a file: what it links to, or what it imports.
func Loads(pool snapshot.Snapshot, f git.File) []string {
	if f.IsLink() {
		target, _ := follow(pool, f.Path, func(string) bool { return true })
		return []string{target}
	}
	var paths []string
	for _, name := range pool.Archive.Imports(f) {
		paths = append(paths, importTargets(pool, f.Path, name)...)
	}
	return paths
}

// importTargets returns the files that @name may mean. Agents read it from the
// importing file's folder; where nothing lies there, a reader takes it as a source.
func importTargets(pool snapshot.Snapshot, from, name string) []string {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return nil // outside the repository, so nobody can write it through Git
	}
	candidates := []string{path.Dir(from) + "/" + name}
	relative := strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
	if !relative && !pool.File(path.Clean(candidates[0])).Exists() {
		if !strings.ContainsAny(name, "./") {
			return nil // a mention, such as @alice
		}
		source, inPool := pool.Policy.Resolve(from, name)
		if !inPool {
			source = name
		}
		candidates = []string{source, candidates[0]}
	}
	notFree := func(link string) bool { return !pool.Policy.Place(link).Free() }
	var targets []string
	for _, candidate := range candidates {
		if target, inside := follow(pool, candidate, notFree); inside {
			targets = append(targets, target)
		}
	}
	return targets
}
