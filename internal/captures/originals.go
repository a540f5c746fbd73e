package captures

import (
	"os"
	"path"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// OriginalFile returns where a commit keeps the text of a compacted item, so that a squash does not
// lose it. That is no item and no surface, and two branches pick the same name only for the same text.
func OriginalFile(policy *tiers.Policy, name string, data []byte) string {
	return originalPrefix(policy, name) + digest(string(data)) + path.Ext(name)
}

func originalPrefix(policy *tiers.Policy, name string) string {
	stem := plain.Slug(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return path.Join(policy.Folder(tiers.Raw), ".compacted", stem+"-"+digest(name))
}

// FindOriginal returns the file that keeps a compacted item's text, in the work tree or privately, or nothing.
func FindOriginal(repo *git.Repo, policy *tiers.Policy, name string) string {
	if file := Private(repo, policy).Compacted().File(name); InAuto(policy, name) && disk.Exists(file) {
		return file
	}
	folder, prefix := path.Split(originalPrefix(policy, name))
	entries, _ := os.ReadDir(repo.File(folder)) // most pools have no such folder
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			return folder + entry.Name()
		}
	}
	return ""
}
