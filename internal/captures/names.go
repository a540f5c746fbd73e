package captures

import (
	"slices"

	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// WithoutNames returns an item that is about to be published, less the entries of its lists that name a capture
// which stays private. Such a name is made from the capture's first words, and leads nobody else anywhere.
func WithoutNames(policy *tiers.Policy, name string, data []byte, private func(key, path string) bool) []byte {
	e := item.Edit(name, data)
	meta := e.Doc().Meta
	changed := false
	for key, entries := range map[string][]string{item.KeySources: meta.Sources, item.KeyReplaces: meta.Replaces} {
		kept := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
			path, inPool := policy.Resolve(name, entry)
			return inPool && InAuto(policy, path) && private(key, path)
		})
		if len(kept) < len(entries) {
			e.SetList(key, kept)
			changed = true
		}
	}
	edited, err := e.Bytes()
	if !changed || err != nil { // Frontmatter that cannot be edited was not written by a command.
		return data
	}
	return edited
}
