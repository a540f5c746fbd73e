package rulefile

import (
	"path"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Repoint returns a body whose @imports name the same files from another place.
// spell says how a path from the repository root is written there. What names
// no file, such as a package or a person, stays as it is.
func Repoint(v snapshot.Snapshot, doc *item.Doc, spell func(target string) string) []byte {
	return doc.RewriteImports(func(name, text string) string {
		if path.IsAbs(name) || strings.HasPrefix(name, "~") {
			return text
		}
		relative := strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
		inPool, _ := v.Policy.Resolve(doc.Path, name)
		for _, target := range []string{path.Join(path.Dir(doc.Path), name), inPool, path.Clean(name)} {
			if relative || isFile(v, target) {
				return "@" + strings.ReplaceAll(spell(target), " ", `\ `)
			}
		}
		return text
	})
}

// Relink returns a body whose links lead to the same files from another place. moved says where
// files go that move along with it. A link that leads nowhere stays as it is.
func Relink(v snapshot.Snapshot, body []byte, from, to string, moved map[string]string) []byte {
	doc := &item.Doc{Path: "rule.md", Text: body, Body: body}
	return doc.Relinked(from, to, func(target string) string {
		if moved[target] == "" && v.File(target).Exists() {
			return target
		}
		return moved[target]
	})
}

func isFile(v snapshot.Snapshot, name string) bool {
	return name != "" && !tiers.Within(name, "..") && v.File(name).Exists() && !v.File(name).IsDir()
}
